# Fastify.
version: 1

aliases:
  "fastify.{fastify,Fastify,FastifyInstance}": fastify

types:
  - {names: fastify.HtmlReply, extends: fastify.FastifyReply}

parameters:
  - {names: fastify, type: fastify}
  - {names: reply, type: fastify.FastifyReply}
  - {names: request, imports: fastify, type: fastify.FastifyRequest}

attributes:
  - {names: "fastify.FastifyRequest.{params,query,headers,cookies,hostname}", source: remote}
  - {names: "fastify.FastifyRequest.{url,originalUrl}", source: remote, url_start: true}
  - {names: fastify.FastifyRequest.body, source: remote, effect: {mark: structured}}
  - {names: fastify.FastifyRequest.raw, type: http.IncomingMessage}
  - {names: fastify.FastifyReply.raw, type: http.ServerResponse}

entries:
  - {id: fastify, takes: [fastify.FastifyRequest, fastify.FastifyReply], signature: [request, reply]}

calls:
  - names: fastify.{get,post,put,patch,delete,head,options,all}
    route: {entry: fastify, path: 0, handler: 1.., described: [[body, 1.schema.body], [query, 1.schema.querystring], [params, 1.schema.params]]}
    returns: self
  - names: fastify.route
    route: {entry: fastify, path: 0.url, handler: 0.handler, described: [[body, 0.schema.body], [query, 0.schema.querystring], [params, 0.schema.params]]}
    returns: self
  - {names: "fastify.FastifyRequest.{file,files,parts}", source: remote}

  # Text is sent as plain text unless the reply is given another type.
  - {names: "fastify.FastifyReply.{code,status,header,headers,type,setCookie,cookie}", passes: [], returns: self}
  - {names: fastify.FastifyReply.type, when: {0: &html ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}, returns: fastify.HtmlReply, becomes: fastify.HtmlReply}
  - {names: fastify.FastifyReply.header, when: {1: *html}, returns: fastify.HtmlReply, becomes: fastify.HtmlReply}
  - {names: fastify.HtmlReply.send, sink: {xss: 0}, shape: body, passes: []}
  - {names: fastify.FastifyReply.send, passes: []}
  - {names: fastify.FastifyReply.view, render: {dialect: node, environment: views, name: 0, context: [1]}, passes: []}
  - {names: fastify.FastifyReply.redirect, sink: {open-redirect: "*"}, passes: []}
  - {names: &cookie "fastify.FastifyReply.{setCookie,cookie}", when: {2.secure: [false, absent]}, flag: cookie-without-secure}
  - {names: *cookie, when: {2.httpOnly: [false, absent]}, flag: cookie-without-httponly}
