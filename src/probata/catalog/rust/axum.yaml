# axum, with the types of `http` and the layers of tower-http.
version: 1

aliases:
  "{axum.http,hyper.http,actix_web.http}": http
  "axum.extract.{Json,Form}": axum.Json
  axum.extract.Extension: axum.Extension
  "{axum.{Form,extract.{Path,Query}},axum_extra.{TypedHeader,extract.{Query,Form,OptionalPath,OptionalQuery}}}": axum.Json
  "{http.header.HeaderMap,hyper.HeaderMap}": http.HeaderMap
  "{axum.extract.Request,hyper.Request,http.request.Request}": http.Request
  "axum.routing.method_routing": axum.routing
  "axum.response.Response": http.Response
  "axum_extra.extract.cookie.CookieJar": axum_extra.extract.CookieJar
  "axum_extra.extract.Multipart": axum.extract.Multipart

types:
  - {names: axum.Json, wraps: true, source: remote}
  - {names: [axum.extract.State, axum.Extension, axum.extract.ConnectInfo], wraps: true}
  - {names: [axum_extra.extract.WithRejection, axum_valid.Valid, axum_valid.Garde], wraps: true}
  - names:
      - "{String,str,bytes.Bytes,axum.body.{Bytes,Body}}"
      - axum.extract.{RawQuery,RawForm,RawPathParams,Multipart,Host}
      - axum_extra.extract.{Host,CookieJar}
      - http.HeaderMap
    source: remote
  - {names: axum.extract.OriginalUri, extends: http.Uri}
  - {names: http.HtmlResponse, extends: http.ResponseBuilder}

attributes:
  - {names: http.request.Parts.headers, source: remote}
  - {names: http.request.Parts.uri, type: http.Uri}
  - {names: http.header.CONTENT_TYPE, constant: content-type}
  - {names: http.header.LOCATION, constant: location}

entries:
  - {id: axum, rest: remote, validated: true, chained: true, extractors: [from_request_parts, from_request], parsers: [<parse>, deserialize]}

calls:
  - {names: "axum.routing.{,MethodRouter.}{get,post,put,patch,delete,head,options,any}", route: {entry: axum, handler: 0}, returns: &methods axum.routing.MethodRouter}
  - {names: "axum.routing.{,MethodRouter.}on", route: {entry: axum, handler: 1}, returns: *methods}
  - {names: "axum.routing.MethodRouter.{layer,route_layer,with_state}", passes: [], returns: *methods}
  - {names: [axum.Router.new, axum.Router.<any>], passes: [], returns: axum.Router}
  - {names: utoipa_axum.routes!, route: {entry: axum, handler: "*"}}
  - {names: axum.Router.fallback, route: {entry: axum, handler: 0}, returns: axum.Router}
  - {names: ["axum.{Json,Extension}", axum.extract.State], op: itself}
  - {names: axum.Json.from_request, source: remote}
  - {names: "axum.Json.{from_request_parts,try_from_uri}", source: remote}

  - {names: "http.Request.{headers,body,into_body}", source: remote}
  - {names: http.Request.uri, passes: [], returns: http.Uri}
  - {names: "http.Request.{method,extensions,extensions_mut}", passes: []}
  - {names: "http.Uri.{path,path_and_query,to_string}", source: remote, url_start: true}
  - {names: http.Uri.query, source: remote}
  - {names: axum.extract.Multipart.next_field, op: itself, returns: axum.extract.multipart.Field}
  - {names: "axum.extract.multipart.Field.{name,file_name,content_type,text,bytes,chunk}", source: remote}
  - {names: [axum.body.to_bytes, "http.{,header.}HeaderValue.{from_str,from_static,try_from}"], op: same}
  - {names: "*.value", only: {0: [absent]}, op: same}

  - {names: [axum.response.Html, axum.response.Html.from], sink: {xss: 0}, shape: body, passes: []}
  - {names: "axum.response.Redirect.{to,temporary,permanent}", sink: {open-redirect: 0}, passes: []}
  - {names: "*.into_response", passes: []}
  - {names: [http.Response.builder], passes: [], returns: http.ResponseBuilder}
  - {names: "http.ResponseBuilder.{status,version,extension,header}", passes: [], returns: self}
  - {names: http.ResponseBuilder.header, only: {0: ["~(?i)^content-type$"]}, when: {1: ["~(?i)html|svg"]}, returns: http.HtmlResponse}
  - {names: http.ResponseBuilder.header, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - {names: http.ResponseBuilder.body, passes: []}
  - {names: http.HtmlResponse.body, sink: {xss: 0}, shape: body, passes: []}
  - {names: "axum.body.Body.{from,new}", op: itself}

  - {names: "tower_http.cors.CorsLayer.very_permissive", flag: permissive-cors, given: "the application must know its users by a cookie, or by anything else that a browser sends unasked"}

guards:
  - {names: ["axum_login.login_required!", "tower_http.validate_request.ValidateRequestHeaderLayer.{basic,bearer}"], demands: login}
  - {names: axum_login.permission_required!, demands: role}
