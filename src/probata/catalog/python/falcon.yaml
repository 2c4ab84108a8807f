# Falcon, for WSGI and ASGI.
version: 1

aliases:
  "falcon.{asgi,request,response,app,redirects}": falcon
  falcon.API: falcon.App

types:
  - {names: falcon.HtmlResponse, extends: falcon.Response}

parameters:
  - {names: req, imports: falcon, type: falcon.Request}
  - {names: resp, imports: falcon, type: falcon.Response}

attributes:
  - names:
      - falcon.Request.{params,query_string,headers,cookies,stream,bounded_stream}
      - falcon.Request.{url,uri,relative_uri,user_agent,referer,auth}
    source: remote
  - {names: falcon.Request.path, source: remote, url_path: true}
  - {names: falcon.Request.media, source: remote, effect: {mark: structured}}

entries:
  - id: falcon
    takes: [falcon.Request, falcon.Response]
    rest: remote
    narrow: '\{(\w+):(?:int|float|uuid|dt)\b'
    methods: [on_get, on_post, on_put, on_patch, on_delete, on_head, on_options]
    signature: [req, resp]
    imports: falcon

calls:
  - names: falcon.App.add_route
    route: {entry: falcon, path: 0|uri_template, handler: 1|resource}

  - {names: "falcon.Request.{get_param,get_param_as_list,get_header,get_cookie_values}", source: remote}
  - {names: "falcon.Request.{get_media,get_param_as_json}", source: remote, effect: {mark: structured}}
  - {names: "falcon.Request.get_param_as_{int,float,bool,uuid,date,datetime}", passes: []}

  # A response is JSON unless it is told otherwise.
  - names: falcon.Response.content_type=
    when: {0: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)', falcon.MEDIA_HTML]}
    becomes: falcon.HtmlResponse
  - {names: "falcon.HtmlResponse.{text,body,data}=", sink: {xss: 0}, shape: body}
  - names: falcon.{HTTPFound,HTTPSeeOther,HTTPMovedPermanently,HTTPTemporaryRedirect,HTTPPermanentRedirect}
    sink: {open-redirect: 0|location}
    passes: []
  - {names: falcon.Response.location=, sink: {open-redirect: 0}}
  - names: falcon.Response.{set_header,append_header}
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}
  - names: falcon.Response.{set_header,append_header}
    sink: {header-injection: "*"}
    given: the server must be one that lets line breaks into a header
