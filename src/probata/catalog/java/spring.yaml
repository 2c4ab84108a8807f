# Spring MVC. A mapping is told, by keyword, the handler's result type and the annotations around it.
version: 1

aliases:
  org.springframework.web.multipart.MultipartHttpServletRequest: javax.servlet.http.HttpServletRequest
  org.springframework.web.context.request.{Native,Servlet}WebRequest: javax.servlet.http.HttpServletRequest
  org.springframework.web.context.request.WebRequest: javax.servlet.http.HttpServletRequest
  org.springframework.web.bind.annotation.{Get,Post,Put,Patch,Delete}Mapping: org.springframework.web.bind.annotation.RequestMapping

types:
  - {names: org.springframework.http.MediaType}
  - names:
      - java.security.Principal
      - java.util.{Locale,TimeZone}
      - org.springframework.ui.{Model,ModelMap}
      - org.springframework.validation.{BindingResult,Errors}
      - org.springframework.data.domain.{Pageable,Sort}
      - org.springframework.beans.factory.annotation.Value
      - org.springframework.security.core.{Authentication,annotation.AuthenticationPrincipal}
      - org.springframework.web.bind.annotation.{RequestAttribute,SessionAttribute}
      - org.springframework.web.servlet.mvc.support.RedirectAttributes
      - org.springframework.web.util.UriComponentsBuilder
    injected: true

entries:
  - {id: spring, rest: remote, validated: true, variable: &variable '\{(\w+):((?:[^{}]|\{[^{}]*\})+)\}'}
  - {id: spring-body, rest: remote, validated: true, variable: *variable, responds: xss}
  - {id: spring-stream, rest: remote, validated: true, variable: *variable, responds: xss, chunks: true}
  - id: spring-view
    rest: remote
    validated: true
    variable: *variable
    responds: open-redirect
    after: "redirect:"
    view: {dialect: jvm}

calls:
  # Text is sent as whatever the browser asks for, which is HTML, unless `produces` says otherwise.
  - names: &mapping org.springframework.web.bind.annotation.RequestMapping
    when: {produces: ["~(?i)html|svg", org.springframework.http.MediaType.TEXT_HTML_VALUE, org.springframework.http.MediaType.APPLICATION_XHTML_XML_VALUE]}
    route: &body {entry: spring-body, path: 0|value|path}
  # An object is written as XML by a library that escapes it, but text is sent as it is.
  - names: *mapping
    when:
      produces: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)', org.springframework.http.MediaType.APPLICATION_XML_VALUE, org.springframework.http.MediaType.TEXT_XML_VALUE]
      returns: [String, ResponseEntity<String>]
    route: *body
  - {names: *mapping, when: {produces: [given]}, route: &plain {entry: spring, path: 0|value|path}}
  - {names: *mapping, when: {RequestMapping.produces: ["~json|plain", org.springframework.http.MediaType.APPLICATION_JSON_VALUE]}, route: *plain}
  - {names: *mapping, when: {returns: ["~^ResponseEntity<String>$"]}, route: *body}
  - {names: *mapping, when: {returns: [String], RestController: [given]}, route: *body}
  - {names: *mapping, when: {returns: [String], ResponseBody: [given]}, route: *body}
  - {names: *mapping, when: {returns: [Mono<String>], RestController: [given]}, route: &stream {entry: spring-stream, path: 0|value|path}}
  - {names: *mapping, when: {returns: [Mono<String>], ResponseBody: [given]}, route: *stream}
  - {names: *mapping, when: {returns: [String, ModelAndView]}, route: {entry: spring-view, path: 0|value|path}}
  - {names: [*mapping, org.springframework.messaging.handler.annotation.MessageMapping], route: *plain}

  - {names: org.springframework.web.servlet.ModelAndView, op: view, returns: org.springframework.web.servlet.ModelAndView}
  - {names: org.springframework.web.servlet.ModelAndView.setViewName, op: name-view}
  - names:
      - org.springframework.web.servlet.ModelAndView.{addObject,addAllObjects}
      - org.springframework.ui.{Model,ModelMap}.{addAttribute,addAllAttributes,put}
    op: bind
  - {names: "org.springframework.web.servlet.view.RedirectView{,.setUrl}", sink: {open-redirect: 0}, passes: []}
  - names: org.springframework.http.ResponseEntity.{ok,status,badRequest,created,accepted,internalServerError,header,headers,contentType,contentLength,location}
    returns: org.springframework.http.ResponseEntity
  - {names: "org.springframework.http.ResponseEntity{,.ok,.body}", passes: [0]}
  - {names: "org.springframework.http.ResponseEntity.{status,created,header,headers,contentType,contentLength,location}", passes: []}
  - {names: "org.springframework.http.MediaType.{parseMediaType,valueOf}", op: itself, operands: [0]}
  - names: &typers [org.springframework.http.ResponseEntity.contentType, org.springframework.http.HttpHeaders.setContentType]
    only:
      0:
        - '~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w'
        - org.springframework.http.MediaType.APPLICATION_JSON
        - org.springframework.http.MediaType.APPLICATION_JSON_UTF8
        - org.springframework.http.MediaType.APPLICATION_NDJSON
        - org.springframework.http.MediaType.APPLICATION_PROBLEM_JSON
        - org.springframework.http.MediaType.APPLICATION_OCTET_STREAM
        - org.springframework.http.MediaType.APPLICATION_PDF
        - org.springframework.http.MediaType.IMAGE_GIF
        - org.springframework.http.MediaType.IMAGE_JPEG
        - org.springframework.http.MediaType.IMAGE_PNG
        - org.springframework.http.MediaType.TEXT_EVENT_STREAM
        - org.springframework.http.MediaType.TEXT_PLAIN
    then: {mark: safe, detail: [xss], note: gives the response a type that is not markup}
  - names: *typers
    unless:
      0:
        - ~/.
        - org.springframework.http.MediaType.TEXT_HTML
        - org.springframework.http.MediaType.TEXT_XML
        - org.springframework.http.MediaType.APPLICATION_XML
        - org.springframework.http.MediaType.APPLICATION_XHTML_XML
    then: {mark: conditional, detail: [xss], note: sets a content type that may not be HTML}
  - {names: [org.springframework.http.ResponseEntity.location, org.springframework.http.HttpHeaders.setLocation], sink: {open-redirect: 0}}
  - {names: "org.springframework.http.{ResponseEntity,HttpEntity,RequestEntity}.getBody", passes: [self]}

  - {names: "org.springframework.web.multipart.MultipartFile.get{OriginalFilename,InputStream,Bytes,ContentType}", source: remote}
  - {names: org.springframework.web.multipart.MultipartFile.transferTo, sink: {path-traversal: 0}, passes: []}
  - {names: "org.springframework.web.bind.ServletRequestUtils.get{,Required}StringParameter{,s}", source: remote}
  - {names: org.springframework.web.context.request.ServletRequestAttributes.getRequest, returns: javax.servlet.http.HttpServletRequest}
  - {names: org.springframework.core.io.ResourceLoader.getResource, sink: {path-traversal: 0}, passes: []}
  - {names: org.springframework.core.io.UrlResource, when: {0: [input]}, sink: {path-traversal: 0}, passes: []}

  - {names: org.springframework.http.ResponseCookie.from, passes: [], returns: &cookie org.springframework.http.ResponseCookie}
  - {names: "org.springframework.http.ResponseCookie.{secure,httpOnly,path,domain,maxAge,sameSite}", passes: [], returns: *cookie}
  - {names: org.springframework.http.ResponseCookie.secure, only: {0: [false]}, flag: cookie-without-secure}
  - {names: org.springframework.http.ResponseCookie.httpOnly, only: {0: [false]}, flag: cookie-without-httponly}
