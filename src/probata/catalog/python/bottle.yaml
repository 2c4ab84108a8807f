# Bottle.
version: 1

aliases:
  "bottle.{LocalRequest,Request}": bottle.BaseRequest

attributes:
  - {names: bottle.request, type: bottle.BaseRequest}
  - {names: bottle.response, type: bottle.BaseResponse}
  - names:
      - bottle.BaseRequest.{query,forms,params,files,cookies,headers,body,GET,POST}
      - bottle.BaseRequest.{query_string,url_args,auth,environ}
    source: remote
  - {names: bottle.BaseRequest.url, source: remote, url_start: true}
  - {names: "bottle.BaseRequest.{path,fullpath}", source: remote, url_path: true}
  - {names: bottle.BaseRequest.json, source: remote, effect: {mark: structured}}

entries:
  - {id: bottle, rest: remote, narrow: '<(\w+):(?:int|float)>', responds: xss}

calls:
  - names: "{bottle,bottle.Bottle}.{route,get,post,put,patch,delete}"
    route: {entry: bottle, path: 0|path, handler: callback}

  - {names: bottle.BaseRequest.get_header, source: remote}
  - {names: bottle.BaseRequest.get_cookie, only: {2|secret: [absent]}, source: remote}
  - {names: "*.getunicode", imports: bottle, op: get}

  - {names: bottle.abort, exits: true}
  - {names: bottle.redirect, sink: {open-redirect: 0|url}, exits: true}
  - {names: bottle.static_file, sink: {path-traversal: 1|root}, passes: []}
  - {names: "bottle.{HTTPResponse,Response}", sink: {xss: 0|body}, shape: body, passes: []}
  - names: bottle.BaseResponse.content_type=
    only: {0: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: bottle.BaseResponse.{set_header,add_header}
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}

  # `template` takes a name or a template's text, and tells them apart by their characters.
  - names: bottle.{template,SimpleTemplate}
    sink: {template-injection: 0|source}
    passes: []
  - {names: bottle.SimpleTemplate.render, passes: []}
  - {names: bottle.html_escape, op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
