# h3, and the servers of Nuxt and Nitro, which need not import its functions.
version: 1
aliases:
  "{nuxt/server,nitro/h3,#imports}": h3
  "h3.{createApp,createRouter}": h3.H3
parameters:
  - {names: event, imports: h3, type: h3.H3Event}
attributes:
  # These three stand for what the functions that validate read.
  - {names: "h3.H3Event.{<body>,<query>,<params>}", source: remote}
  - {names: "h3.H3Event.{headers,path}", source: remote}
  - {names: h3.H3Event.url, source: remote, url_start: true, type: builtins.URL}
  - {names: h3.H3Event.req, type: builtins.Request}
  - {names: h3.H3Event.node, type: h3.Node}
  - {names: h3.H3Event.context, type: h3.Context}
  - {names: h3.Node.req, type: http.IncomingMessage}
  - {names: h3.Node.res, type: http.ServerResponse}
  - {names: h3.Context.params, source: remote}
entries:
  - {id: h3, takes: [h3.H3Event], responds: xss}
calls:
  - {names: builtins.<h3 route>, route: {entry: h3, handler: 0, path: 1}}
  - {names: "h3.H3.{get,post,put,patch,delete,all,use}", route: {entry: h3, handler: "*"}, returns: self}
  - {names: &define "{h3,builtins}.{defineEventHandler,defineCachedEventHandler,defineHandler,eventHandler}", when: {0.handler: [given]}, op: itself, operands: [0.handler]}
  - {names: *define, op: itself}
  - names: "{h3,builtins}.{get{Query,RouterParam,RouterParams,Cookie,RequestHost,{,Request}Header{,s}},read{RawBody,FormData,MultipartFormData},parseCookies}"
    when: &event {0: [h3.H3Event]}
    source: remote
    key: 1
  - {names: "{h3,builtins}.readBody", when: *event, source: remote, key: 1, effect: {mark: structured}}
  - {names: "{h3,builtins}.getRequestURL", when: *event, source: remote, key: 1, url_start: true, returns: builtins.URL}
  - {names: "{h3,builtins}.readValidatedBody", when: *event, applies: {schema: 1, part: <body>, throws: true}}
  - {names: "{h3,builtins}.getValidatedQuery", when: *event, applies: {schema: 1, part: <query>, throws: true}}
  - {names: "{h3,builtins}.getValidatedRouterParams", when: *event, applies: {schema: 1, part: <params>, throws: true}}
  - {names: "{h3,builtins}.sendRedirect", when: *event, sink: {open-redirect: 1}, passes: []}
  - {names: "{h3,builtins}.{proxyRequest,sendProxy,fetchWithEvent}", when: *event, sink: {ssrf: 1}, source: reply}
  - {names: [builtins.$fetch, "ofetch.{ofetch,$fetch}"], sink: {ssrf: 0}, source: reply}
  - {names: "{h3,builtins}.createError", passes: []}
  - names: "{h3,builtins}.set{,Response}Header"
    only: {1: ["~(?i)^content-type$"], 2: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: &cookie "{h3,builtins}.setCookie", only: *event, when: {3.secure: [false, absent]}, flag: cookie-without-secure}
  - {names: *cookie, only: *event, when: {3.httpOnly: [false, absent]}, flag: cookie-without-httponly}
