# Actix Web, with its files, forms and sessions.
version: 1

aliases:
  web: actix_web.web
  "actix_web.web.{Path,Query,Form,Header}": actix_web.web.Json
  "actix_web_validator.{Json,Path,Query,Form,QsQuery}": actix_web.web.Json
  actix_multipart.form.MultipartForm: actix_web.web.Json
  actix_web.dev.ServiceRequest: actix_web.HttpRequest
  actix_web.web.HttpRequest: actix_web.HttpRequest
  actix_web.web.HttpResponse: actix_web.HttpResponse
  actix_web_codegen: actix_web

types:
  - {names: actix_web.web.Json, wraps: true, source: remote}
  - {names: "actix_web.web.{Data,ReqData,ThinData}", wraps: true}
  - {names: ["actix_web.web.{Bytes,Payload}", actix_multipart.Multipart], source: remote}
  - {names: actix_web.HtmlResponse, extends: actix_web.HttpResponseBuilder}
  - {names: actix_web.OtherResponse, extends: actix_web.HttpResponseBuilder}

entries:
  - {id: actix, rest: remote, validated: true, chained: true, extractors: [from_request], parsers: [<parse>, deserialize]}

calls:
  - {names: "actix_web.{get,post,put,patch,delete,head,options,route}!", route: {entry: actix, path: 0}}
  - {names: ["actix_web.web.{get,post,put,patch,delete,head,route,method}", "actix_web.Route.{new,method,guard,wrap}"], passes: [], returns: actix_web.Route}
  - {names: [actix_web.web.resource, actix_web.Resource.<any>], passes: [], returns: actix_web.Resource}
  - {names: ["actix_web.{web,Route}.to"], route: {entry: actix, handler: 0}, returns: actix_web.Route}
  - {names: "actix_web.Resource.{to,get,post,put,patch,delete,head}", route: {entry: actix, handler: 0}, returns: actix_web.Resource}
  - {names: ["actix_web.web.{Json,Data.new,Data.from}"], op: itself}
  - {names: "actix_web.web.Json.{from_request,extract,from_query}", source: remote}

  - {names: "actix_web.HttpRequest.{headers,cookie,cookies,match_info,query_string}", source: remote}
  - {names: actix_web.HttpRequest.path, source: remote, url_start: true}
  - {names: actix_web.HttpRequest.uri, passes: [], returns: http.Uri}
  - {names: "actix_web.HttpRequest.{app_data,extensions,extensions_mut,method,peer_addr,url_for}", passes: []}
  - {names: "*.{content_disposition,get_filename}", op: part}

  - names: "actix_web.HttpResponse.{build,Ok,Created,Accepted,Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect,BadRequest,Unauthorized,Forbidden,NotFound,Conflict,UnprocessableEntity,InternalServerError}"
    passes: []
    returns: actix_web.HttpResponseBuilder
  - {names: "actix_web.HttpResponseBuilder.{content_type,insert_header,append_header,header,cookie,status,keep_alive}", passes: [], returns: self}
  - {names: &type actix_web.HttpResponseBuilder.content_type, returns: actix_web.OtherResponse, becomes: actix_web.OtherResponse}
  - {names: *type, when: {0: &html ["~(?i)html|svg", mime.TEXT_HTML, mime.TEXT_HTML_UTF_8]}, returns: actix_web.HtmlResponse, becomes: actix_web.HtmlResponse}
  - {names: &header "actix_web.HttpResponseBuilder.{insert,append}_header", only: {"0.0": ["~(?i)^content-type$"]}, returns: actix_web.OtherResponse}
  - {names: *header, when: {0: *html}, returns: actix_web.HtmlResponse, becomes: actix_web.HtmlResponse}
  - {names: *header, only: {"0.0": ["~(?i)^location$"]}, sink: {open-redirect: "0.1"}}
  - {names: actix_web.HttpResponseBuilder.header, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - {names: http.header.ContentType.html, passes: [], returns: mime.TEXT_HTML}
  - {names: [actix_web.HtmlResponse.body, actix_web.web.Html.new], sink: {xss: 0}, shape: body, passes: []}
  # With no content type, a browser guesses one from how the body starts.
  - {names: actix_web.HttpResponseBuilder.body, sink: {xss: 0}, shape: body, text: '^\s*<', passes: []}
  - {names: [actix_web.OtherResponse.body, "actix_web.HttpResponseBuilder.{json,finish,streaming}"], passes: []}
  - {names: actix_web.web.Redirect.to, sink: {open-redirect: 0}, passes: []}
  - {names: "actix_files.NamedFile.open{,_async}", sink: {path-traversal: 0}, passes: []}
  - {names: "*.persist{,_noclobber}", sink: {path-traversal: 0}, passes: []}

  - {names: actix_cors.Cors.permissive, flag: permissive-cors, given: "the application must know its users by a cookie, or by anything else that a browser sends unasked"}

guards:
  - {names: ["actix_web_httpauth.middleware.HttpAuthentication.{basic,bearer,with_fn}", actix_identity.Identity], demands: login}
