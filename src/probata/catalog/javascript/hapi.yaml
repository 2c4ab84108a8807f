# hapi.
version: 1
aliases:
  "@hapi/hapi": hapi
  hapi.server: hapi.Server
parameters:
  - {names: server, imports: "@hapi/hapi", type: hapi.Server}
attributes:
  - {names: "hapi.Request.{params,query,headers,state}", source: remote}
  - {names: hapi.Request.payload, source: remote, effect: {mark: structured}}
  - {names: hapi.Request.path, source: remote, url_path: true}
  - {names: hapi.Request.url, source: remote, url_start: true, type: builtins.URL}
entries:
  - {id: hapi, takes: [hapi.Request, hapi.ResponseToolkit], signature: [request, h], responds: xss}
calls:
  - {names: hapi.Server.route, when: {0.config: [given]}, route: {entry: hapi, path: 0.path, handler: 0.handler, schema: 0.config.validate, listed: true}}
  - {names: hapi.Server.route, when: {0.options.handler: [given]}, only: {0.handler: [absent]}, route: {entry: hapi, path: 0.path, handler: 0.options.handler, schema: 0.options.validate}}
  - {names: hapi.Server.route, route: {entry: hapi, path: 0.path, handler: 0.handler, schema: 0.options.validate, listed: true}}
  - {names: hapi.ResponseToolkit.response, sink: {xss: 0}, shape: body, passes: [], returns: hapi.Response}
  - names: hapi.Response.type
    only: {0: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: "hapi.{ResponseToolkit,Response}.redirect", sink: {open-redirect: 0}}
  - {names: ["hapi.Response.{type,code,header,state,redirect}", hapi.ResponseToolkit.redirect], passes: [], returns: hapi.Response}
  - {names: hapi.ResponseToolkit.file, when: {1.confine: [false]}, sink: {path-traversal: 0}}
  - {names: hapi.ResponseToolkit.view, render: {dialect: node, environment: views, name: 0, context: [1]}, passes: []}
  - {names: [hapi.ResponseToolkit.file, "@hapi/boom.{badRequest,notFound,unauthorized,forbidden,conflict,internal}"], passes: []}
  - {names: hapi.Server.state, when: {1.isSecure: [false]}, flag: cookie-without-secure}
  - {names: hapi.Server.state, when: {1.isHttpOnly: [false]}, flag: cookie-without-httponly}
