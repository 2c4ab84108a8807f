# Starlette, FastAPI, and the Pydantic models that FastAPI fills.
version: 1

aliases:
  "{fastapi,fastapi.requests,starlette.requests}.{Request,HTTPConnection}": starlette.Request
  "{fastapi,fastapi.websockets,starlette.websockets}.WebSocket": starlette.WebSocket
  fastapi.responses: starlette.responses
  fastapi.Response: starlette.responses.Response
  "fastapi.{routing.APIRouter,APIRouter}": fastapi.FastAPI
  "fastapi.{params.Depends,Security}": fastapi.Depends
  pydantic.v1: pydantic

types:
  - {names: starlette.WebSocket, extends: starlette.Request}
  - {names: [starlette.Request, starlette.responses.Response, fastapi.Depends, fastapi.BackgroundTasks], injected: true}
  - {names: [pydantic.BaseModel, sqlmodel.SQLModel, ninja.Schema], validates: true}
  - {names: "pydantic.{field_validator,validator}", checks_fields: true}
  - names: pydantic.{PositiveInt,NonNegativeInt,StrictInt,StrictBool,PositiveFloat,UUID4,conint,confloat}
    narrow: true

parameters:
  - {names: request, imports: starlette, type: starlette.Request}
  - {names: request, imports: fastapi, type: starlette.Request}

attributes:
  - {names: "starlette.Request.{query_params,path_params,headers,cookies}", source: remote}
  - {names: starlette.Request.url, source: remote, url_start: true}
  - {names: starlette.Request.session, type: flask.Session}
  - {names: starlette.responses.Response.headers, type: werkzeug.Headers}

entries:
  - {id: fastapi, rest: remote, validated: true, narrow: &narrow '\{(\w+):(?:int|float|uuid)\}', converters: &unsigned {'\{(\w+):(?:int|float)\}': '[\d.]', '\{(\w+)(?::str)?\}': '[^/]'}}
  - {id: fastapi-html, rest: remote, validated: true, narrow: *narrow, converters: *unsigned, responds: xss}
  - id: starlette
    takes: [starlette.Request]
    methods: [get, post, put, patch, delete]
    bases: [starlette.endpoints.HTTPEndpoint]
  - {id: starlette-socket, takes: [starlette.WebSocket], rest: remote, methods: [on_receive], bases: [starlette.endpoints.WebSocketEndpoint]}

calls:
  - names: &verbs fastapi.FastAPI.{get,post,put,patch,delete,head,options,api_route,websocket}
    when: {response_class: [starlette.responses.HTMLResponse]}
    route: {entry: fastapi-html, path: 0|path}
  - names: *verbs
    route: {entry: fastapi, path: 0|path}
  - names: "*.{get,post,put,patch,delete,websocket}"
    imports: fastapi
    when: {0: ["~^/"]}
    route: {entry: fastapi, path: 0}
  - names: [fastapi.FastAPI.add_api_route, "*.add_api_route"]
    route: {entry: fastapi, path: 0|path, handler: 1|endpoint}
  - names: ["starlette.routing.{Route,WebSocketRoute}", "{starlette.applications.Starlette,fastapi.FastAPI}.add_route"]
    route: {entry: starlette, path: 0|path, handler: 1|endpoint|route}
  - names: "{starlette.applications.Starlette,fastapi.FastAPI}.route"
    route: {entry: starlette, path: 0|path}
  - names: ["fastapi.{Query,Path,Header,Cookie,Form,Body}", "pydantic.{Field,constr,StringConstraints}"]
    op: pattern
  - {names: fastapi.Depends, op: hold, returns: fastapi.Depends}

  - {names: ["starlette.Request.{body,form,stream}", "starlette.WebSocket.{receive,receive_text,receive_bytes,iter_text}"], source: remote}
  - {names: [starlette.Request.json, "starlette.WebSocket.{receive_json,iter_json}"], source: remote, effect: {mark: structured}}
  - {names: starlette.Request.url_for, passes: []}

  - names: starlette.responses.HTMLResponse
    sink: {xss: 0|content}
  - names: starlette.responses.{Response,StreamingResponse}
    when: {media_type: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}
    sink: {xss: 0|content}
  - names: starlette.responses.RedirectResponse
    sink: {open-redirect: 0|url}
  - names: starlette.responses.FileResponse
    sink: {path-traversal: 0|path}
  - names: starlette.responses.{Response,StreamingResponse,HTMLResponse,PlainTextResponse,JSONResponse,RedirectResponse,FileResponse}
    passes: []
    returns: starlette.responses.Response

  # The request comes first in newer versions, and the name in older ones.
  - names: "*.TemplateResponse"
    only: {0: ["~."]}
    render: &render {dialect: jinja, environment: starlette, name: 0, context: [1|context], request: starlette.Request}
    passes: []
    returns: starlette.responses.Response
  - names: "*.TemplateResponse"
    render: {<<: *render, name: 1|name, context: [2|context]}
    passes: []
    returns: starlette.responses.Response
  - names: "{fastapi,starlette}.templating.Jinja2Templates"
    only: {autoescape: [false]}
    flag: autoescape-off
    unescapes: starlette
