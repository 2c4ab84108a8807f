# aiohttp's server.
version: 1

aliases:
  "aiohttp.{web_request,web_response,web_exceptions,web_app}": aiohttp.web
  aiohttp.web.BaseRequest: aiohttp.web.Request

types:
  - {names: aiohttp.web.StreamResponse, extends: aiohttp.web.Response}

parameters:
  - {names: request, imports: aiohttp, type: aiohttp.web.Request}

attributes:
  - names: aiohttp.web.Request.{query,query_string,match_info,headers,cookies,content,GET}
    source: remote
  - {names: "aiohttp.web.Request.{url,rel_url,path_qs}", source: remote, url_start: true}
  - names: aiohttp.web.Request.{url,rel_url,path_qs,raw_path}
    effect: {removes: '[\n\r]', note: is the address as it was sent on one line}
  - {names: "aiohttp.web.Request.{path,raw_path}", source: remote, url_path: true}
  - {names: aiohttp.web.View.request, type: aiohttp.web.Request}
  - {names: aiohttp.web.Application.router, type: aiohttp.web.UrlDispatcher}
  - {names: aiohttp.web.Response.headers, type: werkzeug.Headers}

entries:
  - {id: aiohttp, takes: [aiohttp.web.Request]}
  - {id: aiohttp-view, methods: [get, post, put, patch, delete], bases: [aiohttp.web.View]}

calls:
  - names: aiohttp.web.RouteTableDef.{get,post,put,patch,delete,head}
    route: {entry: aiohttp, path: 0|path}
  - names: aiohttp.web.RouteTableDef.route
    route: {entry: aiohttp, path: 1|path}
  - names: ["aiohttp.web.{get,post,put,patch,delete}", "{aiohttp.web.UrlDispatcher,*}.add_{get,post,put,patch,delete}"]
    route: {entry: aiohttp, path: 0|path, handler: 1|handler}
  - names: [aiohttp.web.route, aiohttp.web.UrlDispatcher.add_route, "*.add_route"]
    when: {0|method: ["~^([A-Z]+|\\*)$"]}
    route: {entry: aiohttp, path: 1|path, handler: 2|handler}

  - {names: ["aiohttp.web.Request.{post,text,read,multipart}", "aiohttp.web.WebSocketResponse.{receive,receive_str,<each>}"], source: remote}
  - {names: aiohttp.web.Request.clone, passes: [], returns: aiohttp.web.Request}
  - {names: aiohttp.web.Request.json, source: remote, effect: {mark: structured}}

  - names: aiohttp.web.Response
    when: {content_type: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}
    sink: {xss: text|body}
  - names: aiohttp.web.{HTTPFound,HTTPSeeOther,HTTPMultipleChoices,HTTPUseProxy,HTTPMovedPermanently,HTTPTemporaryRedirect,HTTPPermanentRedirect}
    sink: {open-redirect: 0|location}
    passes: []
  - names: aiohttp.web.FileResponse
    sink: {path-traversal: 0|path}
  - names: aiohttp.web.{Response,FileResponse,json_response}
    passes: []
    returns: aiohttp.web.Response
  - {names: aiohttp_session.get_session, passes: [], returns: flask.Session}

  - names: aiohttp_jinja2.{render_template,render_string}{,_async}
    render: &render {dialect: jinja, environment: aiohttp, name: 0|template_name, context: [2|context], request: aiohttp.web.Request}
    passes: []
    returns: aiohttp.web.Response
  - {names: aiohttp_jinja2.template, render: {<<: *render, decorator: true}}
  - {names: aiohttp_jinja2.setup, only: {autoescape: [false]}, flag: autoescape-off, unescapes: aiohttp}
