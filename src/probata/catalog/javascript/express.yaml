# Express, and the handlers of anything else that calls them `(req, res)`.
version: 1

aliases:
  "express.{Express,Application,IRouter}": express.Router
  express-serve-static-core: express

types:
  - {names: express.Request, extends: http.IncomingMessage}
  - {names: express.Response, extends: http.ServerResponse}

parameters:
  - {names: req, type: express.Request}
  - {names: res, type: express.Response}
  - {names: request, imports: express, type: express.Request}
  - {names: response, imports: express, type: express.Response}
  - {names: [app, router], type: express.Router}

attributes:
  - {names: "express.Request.{params,cookies,file,files,hostname,subdomains}", source: remote}
  - {names: "express.Request.{query,body}", source: remote, effect: {mark: structured}}
  - {names: express.Request.originalUrl, source: remote, url_start: true}
  - {names: express.Request.path, source: remote, url_path: true}
  - {names: express.Request.res, type: express.Response}

entries:
  - {id: express, takes: [express.Request, express.Response], parts: [body, query, params]}

calls:
  - {names: [express, express.Router], passes: [], returns: express.Router}
  # Given only a name, it reads a setting.
  - {names: express.Router.get, only: {0: [constant], 1: [absent]}, passes: []}
  - {names: "express.Router.{get,post,put,patch,delete,head,options,all}", route: {entry: express, handler: "*"}, returns: self}
  - {names: "express.Router.{use,route}", passes: [], returns: self}
  - {names: [express-async-handler, express.static], op: itself}

  - {names: "express.Request.{get,header,param}", source: remote}
  - {names: express.Response.send, sink: {xss: 0}, shape: body}
  - {names: "express.Response.{redirect,location}", sink: {open-redirect: "*"}}
  - {names: "express.Response.{set,header,append}", only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - names: "express.Response.{set,header}"
    only: {0: ["~(?i)^content-type$"], 1: &other-type ['~(?i)^(?![^;]*(htm|xht|svg|xsl|\bxml\b|mixed-replace|unknown))[\w.-]+(/\w|$)']}
    then: &not-html {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: "express.Response.{set,header}", only: {0.Content-Type: *other-type}, then: *not-html}
  - {names: "express.Response.{type,contentType}", only: {0: *other-type}, then: *not-html}
  - {names: express.Response.attachment, then: *not-html}
  - names: "express.Response.{sendFile,sendfile}"
    unless: {1.root: [given]}
    because: with `root`, a path that leaves the folder is refused
    sink: {path-traversal: 0}
  - {names: express.Response.download, unless: {1.root: [given], 2.root: [given]}, sink: {path-traversal: 0}}
  - {names: express.Response.render, sink: {path-traversal: 0}, given: the path must lead to a template}
  - names: express.Response.render
    sink: {path-traversal: 1.layout}
    input: '\.(body|query)\.layout$'
    given: the template engine must take its layout from the variables, as `hbs` does
  - {names: express.Response.render, render: {dialect: node, environment: views, name: 0, context: [1]}, passes: []}
  - {names: "swig{,-templates}.setDefaults", when: {0.autoescape: [false]}, unescapes: views}
  - {names: nunjucks.configure, when: {1.autoescape: [false]}, unescapes: views}
  - names: express.Response.cookie
    when: {2.secure: [false, absent]}
    unless: {1: ["", null]}
    flag: cookie-without-secure
  - names: express.Response.cookie
    when: {2.httpOnly: [false, absent]}
    unless: {1: ["", null]}
    flag: cookie-without-httponly
  - names: ["express.Response.{set,header,append}", http.ServerResponse.setHeader]
    only: {0: ["~(?i)^access-control-allow-origin$"]}
    sink: {permissive-cors: 1}
    given: the response must also allow credentials
  # `true` sends the request's origin back. A browser refuses `*`, the default, with credentials.
  - {names: cors, only: {0.origin: [true], 0.credentials: [true]}, flag: permissive-cors}
  - {names: express-session, only: {0.cookie.secure: [false]}, flag: cookie-without-secure}
  - {names: express-session, only: {0.cookie.httpOnly: [false]}, flag: cookie-without-httponly}
  - {names: express-session, only: {0.cookie.sameSite: &none ["~(?i)^none$"]}, flag: cookie-sent-cross-site}
  - {names: cookie-session, only: {0.secure: [false]}, flag: cookie-without-secure}
  - {names: cookie-session, only: {0.httpOnly: [false]}, flag: cookie-without-httponly}
  - {names: cookie-session, only: {0.sameSite: *none}, flag: cookie-sent-cross-site}
  - names: express.Response.{status,set,header,append,type,contentType,cookie,clearCookie,location,vary,attachment}
    passes: []
    returns: self
  - {names: "express.Response.{send,redirect,sendFile,sendfile,download,sendStatus,jsonp}", passes: []}
