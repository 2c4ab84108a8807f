# Koa and its router.
version: 1

aliases:
  "{@koa/router,koa-router,@koa/router.Router}": koa.Router
  "{koa.ParameterizedContext,koa.Router.RouterContext}": koa.Context

types:
  - {names: koa.Context, extends: koa.Response}

parameters:
  - {names: ctx, imports: koa, type: koa.Context}
  - {names: ctx, imports: koa-router, type: koa.Context}
  - {names: ctx, imports: "@koa/router", type: koa.Context}

attributes:
  - {names: koa.Context.request, type: koa.Request}
  - {names: koa.Context.response, type: koa.Response}
  - {names: koa.Context.req, type: http.IncomingMessage}
  - {names: koa.Context.res, type: http.ServerResponse}
  - {names: koa.Context.cookies, type: koa.Cookies}
  - {names: "koa.{Context,Request}.{query,querystring,params,headers,header,files}", source: remote}
  - {names: "koa.{Context,Request}.{url,originalUrl,href}", source: remote, url_start: true}
  - {names: "koa.{Context,Request}.path", source: remote, url_path: true}
  - {names: koa.Request.body, source: remote, effect: {mark: structured}}

entries:
  - {id: koa, takes: [koa.Context], signature: [ctx, next]}

calls:
  - {names: ["koa.Router.{get,post,put,patch,delete,del,all,use}", koa.use], route: {entry: koa, handler: "*"}, returns: self}
  - {names: ["koa.{Context,Request}.get", koa.Cookies.get], source: remote}
  # Koa sends text as a page only if it starts with a tag.
  - {names: koa.Response.body=, sink: {xss: 0}, shape: body, text: '^\s*(<|$)'}
  - names: koa.Response.type=
    only: {0: ['~(?i)^(?![^;]*(htm|xht|svg|xsl|\bxml\b|mixed-replace|unknown))[\w.-]+(/\w|$)']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: koa.Response.redirect, sink: {open-redirect: 0}, passes: []}
  - {names: koa.Context.render, render: {dialect: node, environment: views, name: 0, context: [1]}, passes: []}
  - {names: koa.Context.throw, exits: true}
  - {names: koa.Cookies.set, when: {2.httpOnly: [false]}, flag: cookie-without-httponly}
  - {names: koa.Cookies.set, when: {2.secure: [false]}, flag: cookie-without-secure}
  - {names: koa-send, unless: {2.root: [given]}, sink: {path-traversal: 1}}
