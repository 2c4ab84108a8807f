# Tornado's web framework.
version: 1

types:
  - {names: tornado.websocket.WebSocketHandler, extends: tornado.web.RequestHandler}

attributes:
  - {names: tornado.web.RequestHandler.request, type: tornado.httputil.HTTPServerRequest}
  - {names: "tornado.web.RequestHandler.{path_args,path_kwargs,cookies}", source: remote}
  - names: tornado.httputil.HTTPServerRequest.{arguments,query_arguments,body_arguments,body,files,headers,cookies,query}
    source: remote
  - {names: tornado.httputil.HTTPServerRequest.uri, source: remote, url_start: true}
  - {names: tornado.httputil.HTTPServerRequest.path, source: remote, url_path: true}

entries:
  - id: tornado
    rest: remote
    variable: '\((?:\?P<(\w+)>)?([^()]*)\)'
    methods: [get, post, put, patch, delete, head, options, open, on_message]
    hooks: [set_default_headers, prepare, finish]
    bases: [tornado.web.RequestHandler]
    tables: true

calls:
  - {names: "{jupyter_server,jupyterhub,notebook}.utils.url_path_join", op: descend}
  - names: tornado.web.Application
    route: {entry: tornado, handler: 0|handlers}
  - names: [tornado.web.Application.add_handlers, "*.add_handlers"]
    route: {entry: tornado, handler: 1|host_handlers}
  - names: tornado.web.{url,URLSpec}
    route: {entry: tornado, path: 0|pattern, handler: 1|handler}

  - names: tornado.web.RequestHandler.{get_{,query_,body_}argument{,s},get_cookie}
    source: remote
  - names: tornado.web.RequestHandler.{write,finish}
    sink: {xss: 0|chunk}
    shape: body
    passes: []
  - names: tornado.web.RequestHandler.redirect
    sink: {open-redirect: 0|url}
    passes: []
  - names: tornado.web.RequestHandler.{set_header,add_header}
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}
  - names: tornado.web.RequestHandler.{set_header,add_header}
    sink: {header-injection: "*"}
    given: the framework must be a version that lets line breaks into a header
    seldom: true
  - names: tornado.web.RequestHandler.{set_header,add_header}
    only: {0: ["~(?i)^content-type$"], 1: &other-type ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: tornado.web.RequestHandler.{set_header,add_header}
    only: {0: ["~(?i)^content-type$"]}
    unless: {1: ["~."]}
    then: &may-not-be-html {mark: conditional, detail: [xss], note: sets a content type that may not be HTML}
  - names: tornado.web.RequestHandler.{set_header,add_header}
    only: {0: ["~(?i)^content-type$"]}
    when: {1: *other-type}
    unless: {1: *other-type}
    then: *may-not-be-html
  - names: tornado.web.RequestHandler.{render,render_string}
    render: {dialect: tornado, environment: tornado, name: 0|template_name, context: ["**"], request: tornado.httputil.HTTPServerRequest}
    passes: []
  - {names: tornado.web.Application, only: {autoescape: [null]}, flag: autoescape-off, unescapes: tornado}
  - names: tornado.web.RequestHandler.{get_secure_cookie,get_signed_cookie,reverse_url,static_url}
    passes: []
  - names: tornado.template.Template
    sink: {template-injection: 0|template_string}
    passes: []
  - {names: tornado.template.Template.generate, passes: []}
  - names: tornado.escape.xhtml_escape
    op: escape-markup
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: tornado.escape.linkify, op: part, effect: {mark: purified, note: escapes it for HTML}}
  - {names: tornado.escape.json_decode, op: changed, effect: {mark: structured}}
