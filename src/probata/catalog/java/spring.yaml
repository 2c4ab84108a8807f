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
  - {id: spring-view, rest: remote, validated: true, variable: *variable, responds: open-redirect, after: "redirect:"}

calls:
  # Text is sent as whatever the browser asks for, which is HTML, unless `produces` says otherwise.
  - names: &mapping org.springframework.web.bind.annotation.RequestMapping
    when: {produces: ["~html", org.springframework.http.MediaType.TEXT_HTML_VALUE]}
    route: &body {entry: spring-body, path: 0|value|path}
  - {names: *mapping, when: {produces: [given]}, route: &plain {entry: spring, path: 0|value|path}}
  - {names: *mapping, when: {RequestMapping.produces: ["~json|plain", org.springframework.http.MediaType.APPLICATION_JSON_VALUE]}, route: *plain}
  - {names: *mapping, when: {returns: ["~^ResponseEntity<String>$"]}, route: *body}
  - {names: *mapping, when: {returns: [String], RestController: [given]}, route: *body}
  - {names: *mapping, when: {returns: [String], ResponseBody: [given]}, route: *body}
  - {names: *mapping, when: {returns: [String, ModelAndView]}, route: {entry: spring-view, path: 0|value|path}}
  - {names: [*mapping, org.springframework.messaging.handler.annotation.MessageMapping], route: *plain}

  - {names: "org.springframework.web.servlet.ModelAndView", passes: [0]}
  - {names: "org.springframework.web.servlet.view.RedirectView{,.setUrl}", sink: {open-redirect: 0}, passes: []}
  - names: org.springframework.http.ResponseEntity.{ok,status,badRequest,created,accepted,internalServerError,header,headers,contentType,contentLength,location}
    returns: org.springframework.http.ResponseEntity
  - {names: "org.springframework.http.ResponseEntity{,.ok,.body}", passes: [0]}
  - {names: "org.springframework.http.ResponseEntity.{status,created,header,headers,contentType,contentLength,location}", passes: []}
  - names: [org.springframework.http.ResponseEntity.contentType, org.springframework.http.HttpHeaders.setContentType]
    unless: {0: [org.springframework.http.MediaType.TEXT_HTML]}
    then: {mark: safe, detail: [xss], note: gives the response a type that is not markup}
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
