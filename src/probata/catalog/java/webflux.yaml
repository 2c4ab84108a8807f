# Spring WebFlux, Reactor, and the router functions of both of Spring's web stacks.
version: 1

aliases:
  org.springframework.web.servlet.function: org.springframework.web.reactive.function.server
  reactor.core.publisher.Flux: reactor.core.publisher.Mono

types:
  - names: [org.springframework.web.server.ServerWebExchange, org.springframework.web.server.WebSession, "org.springframework.http.server.reactive.ServerHttp{Request,Response}"]
    injected: true
  - {names: &page org.springframework.web.reactive.function.server.PageResponse, extends: &response org.springframework.web.reactive.function.server.ServerResponse}

entries:
  - {id: webflux, takes: [org.springframework.web.reactive.function.server.ServerRequest], methods: [handle]}

calls:
  - {names: "org.springframework.web.reactive.function.server.RequestPredicates.{GET,POST,PUT,PATCH,DELETE,path}", op: itself, operands: [0]}
  - {names: "*.and", imports: org, only: {self: [~^/]}, op: itself, operands: [self]}
  - names: &routes
      - org.springframework.web.reactive.function.server.RouterFunctions.route
      - org.springframework.web.reactive.function.server.RouterFunction.{andRoute,route,GET,POST,PUT,PATCH,DELETE}
    when: {0: [given]}
    route: {entry: webflux, path: 0, handler: -1}
  - {names: "org.springframework.web.reactive.function.server.RouterFunction.{path,nest}", callback: {function: 1, arguments: self}, returns: &router org.springframework.web.reactive.function.server.RouterFunction}
  - {names: *routes, returns: *router}
  - {names: org.springframework.web.reactive.function.server.RouterFunction.<any>, passes: [], returns: *router}

  - names:
      - org.springframework.web.reactive.function.server.ServerRequest.{pathVariable,pathVariables,queryParam,queryParams,param,params,headers,cookies,body,bodyToMono,bodyToFlux,formData,multipartData,bind}
      - org.springframework.http.server.reactive.ServerHttpRequest.get{QueryParams,Headers,Cookies,Body}
      - org.springframework.web.server.ServerWebExchange.get{Form,Multipart}Data
      - org.springframework.http.codec.multipart.FilePart.{filename,content}
    source: remote
  - {names: "org.springframework.web.reactive.function.server.ServerRequest.{path,uri}", source: remote, url_start: true}
  - {names: org.springframework.web.reactive.function.server.ServerRequest.servletRequest, returns: javax.servlet.http.HttpServletRequest}
  - {names: org.springframework.web.server.ServerWebExchange.getRequest, passes: [], returns: org.springframework.http.server.reactive.ServerHttpRequest}
  - {names: org.springframework.http.codec.multipart.FilePart.transferTo, sink: {path-traversal: 0}, passes: []}
  - {names: "*.firstHeader", passes: [self]}

  - {names: "org.springframework.web.reactive.function.server.ServerResponse.{ok,status,badRequest,accepted,created}", passes: [], returns: *response}
  - {names: "org.springframework.web.reactive.function.server.ServerResponse.{header,headers,cookie,contentType}", passes: [], returns: self}
  - names: org.springframework.web.reactive.function.server.ServerResponse.contentType
    when: {0: [org.springframework.http.MediaType.TEXT_HTML, org.springframework.http.MediaType.APPLICATION_XHTML_XML, "~(?i)html|svg"]}
    returns: *page
  - {names: "org.springframework.web.reactive.function.server.PageResponse.{bodyValue,body,syncBody}", sink: {xss: 0}, passes: []}
  - {names: "org.springframework.web.reactive.function.server.ServerResponse.{bodyValue,body,syncBody}", passes: []}
  - {names: "org.springframework.web.reactive.function.server.ServerResponse.{seeOther,temporaryRedirect,permanentRedirect,location}", sink: {open-redirect: 0}, passes: []}
  - names: org.springframework.web.reactive.function.server.ServerResponse.render
    render: {dialect: jvm, name: 0, context: [1], request: javax.servlet.jsp.Request}
    passes: []

  # A publisher is taken for a list of what it emits.
  - {names: "reactor.core.publisher.Mono.{just,justOrEmpty}", op: itself, operands: ["[*]"]}
  - {names: "reactor.core.publisher.Mono.{fromCallable,fromSupplier,defer}", callback: {function: 0}}
  - {names: "*.{flatMapMany,concatMap,doOnNext,subscribe}", imports: reactor, callback: {function: 0, each: self}}
  - {names: "*.{subscribeOn,publishOn,switchIfEmpty,defaultIfEmpty}", imports: reactor, op: itself, operands: [self]}
