# Hono.
version: 1
aliases:
  "{hono/tiny,hono/quick}": hono
  "@hono/zod-openapi.OpenAPIHono": hono.Hono
parameters:
  - {names: c, imports: hono, type: hono.Context}
attributes:
  - {names: hono.Context.req, type: hono.HonoRequest}
  - {names: hono.HonoRequest.raw, type: builtins.Request}
  - {names: hono.HonoRequest.url, source: remote, url_start: true}
  - {names: hono.HonoRequest.path, source: remote, url_path: true}
entries:
  - {id: hono, takes: [hono.Context], validated_as: hono.HonoRequest.valid}
calls:
  - {names: "hono.Hono.{get,post,put,patch,delete,options,all,on}", route: {entry: hono, handler: "*"}, returns: self}
  - {names: hono.Hono.openapi, route: {entry: hono, path: 0.path, handler: 1}, returns: self}
  - {names: "hono.Hono.{use,route,basePath,mount,onError,notFound}", passes: [], returns: self}
  - {names: ["hono/factory.createMiddleware", "@hono/zod-openapi.createRoute"], op: itself}
  - {names: "hono.HonoRequest.{param,query,queries,header,parseBody,text,formData,arrayBuffer,blob}", source: remote}
  - {names: "hono.HonoRequest.{json,valid}", source: remote, effect: {mark: structured}}
  - {names: hono/cookie.getCookie, source: remote, key: 1}
  - {names: ["@hono/zod-validator.zValidator", "@hono/standard-validator.sValidator"], schema: {does: place, base: 1}}
  - {names: [hono.Context.html, hono/html.raw], sink: {xss: 0}, passes: []}
  - {names: hono.Context.redirect, sink: {open-redirect: 0}, passes: []}
  - {names: hono.Context.header, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  # The tag `html` escapes what it is given.
  - {names: ["hono.Context.{json,text,body,header,status,get,set,notFound}", hono/html.html], passes: []}
  - {names: hono/proxy.proxy, sink: {ssrf: 0}, source: reply}
  - {names: hono/cookie.setCookie, when: {3.secure: [false, absent]}, flag: cookie-without-secure}
  - {names: hono/cookie.setCookie, when: {3.httpOnly: [false, absent]}, flag: cookie-without-httponly}
