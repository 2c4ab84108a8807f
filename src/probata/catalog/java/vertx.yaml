# Vert.x: its server and router, files, SQL client and web client.
version: 1

aliases:
  io.vertx.{rxjava,rxjava3,reactivex,mutiny}: io.vertx
  io.vertx.{sqlclient.{Pool,SqlConnection},pgclient.PgPool,mysqlclient.MySQLPool,jdbcclient.JDBCPool}: io.vertx.sqlclient.SqlClient

types:
  - {names: [&context io.vertx.ext.web.RoutingContext, &request io.vertx.core.http.HttpServerRequest], injected: true}
  - {names: &page io.vertx.core.http.PageResponse, extends: &response io.vertx.core.http.HttpServerResponse}
  - {names: &any io.vertx.ext.web.handler.CorsForAnyOrigin, extends: &cors io.vertx.ext.web.handler.CorsHandler}

entries:
  - {id: vertx, takes: [*context], methods: [handle]}
  - {id: vertx-server, takes: [*request], methods: [handle], mapped_elsewhere: true}

guards:
  - {names: "{Basic,Digest,JWT,OAuth2,Redirect,Chain,Otp}AuthHandler.create", demands: login}
  - {names: "{APIKey,SimpleAuthentication}Handler.create", demands: login}
  - {names: AuthorizationHandler.create, demands: role}

calls:
  - {names: io.vertx.ext.web.Router.router, passes: [], returns: io.vertx.ext.web.Router}
  # The front end gathers a chain of handlers into one call. A route that is kept in a variable keeps its path.
  - {names: io.vertx.ext.web.Router.use, route: {entry: vertx, handler: "*"}}
  - {names: &routes "io.vertx.ext.web.Router.{route,get,post,put,patch,delete}{,WithRegex}", when: {1: [given]}, route: {entry: vertx, path: 0, handler: 1..}}
  - {names: *routes, when: {0: [given]}, op: record, operands: [-1]}
  - {names: *routes, returns: &route io.vertx.ext.web.Route}
  - {names: "io.vertx.ext.web.Route.{path,pathRegex}", op: record, operands: [0], returns: *route}
  - {names: "io.vertx.ext.web.Route.{method,consumes,produces,order,last,setName}", op: itself, operands: [self]}
  - {names: "io.vertx.ext.web.Route.{handler,blockingHandler,respond}", route: {entry: vertx, path: self.0, handler: 0}, returns: *route}
  - {names: "*.createHttpServer", imports: io, passes: [], returns: io.vertx.core.http.HttpServer}
  - {names: io.vertx.core.http.HttpServer.requestHandler, route: {entry: vertx-server, handler: 0}}

  - {names: io.vertx.ext.web.RoutingContext.request, passes: [], returns: *request}
  - {names: ["io.vertx.{ext.web.RoutingContext,core.http.HttpServerRequest}.response"], passes: [], returns: *response}
  - names:
      - io.vertx.ext.web.RoutingContext.{pathParam,pathParams,queryParam,queryParams,body,getBody,getBodyAsString,getBodyAsJson,getBodyAsJsonArray,getCookie}
      - io.vertx.core.http.HttpServerRequest.{getParam,params,getHeader,headers,getFormAttribute,formAttributes,getCookie,cookies,query,body}
      - io.vertx.ext.web.FileUpload.{fileName,contentType}
    source: remote
  - {names: "io.vertx.core.http.HttpServerRequest.{path,uri,absoluteURI}", source: remote, url_start: true}
  - {names: "*.{asString,asJsonObject,asJsonArray,asPojo}", imports: io, passes: [self]}
  - {names: "io.vertx.ext.web.RoutingContext.redirect", sink: {open-redirect: 0}, passes: []}
  - {names: "io.vertx.{ext.web.RoutingContext,core.http.HttpServerRequest}.<any>", passes: []}

  # A response has no type unless it is given one, and a browser may then take it for a page.
  - {names: &header io.vertx.core.http.HttpServerResponse.putHeader, passes: [], returns: self}
  - {names: *header, when: {0: ["~(?i)^location$", io.vertx.core.http.HttpHeaders.LOCATION]}, sink: {open-redirect: 1}}
  - names: *header
    only: {0: &type ["~(?i)^content-type$", io.vertx.core.http.HttpHeaders.CONTENT_TYPE]}
    unless: {1: &markup ['~(?i)html|svg|\bxml\b']}
    then: {mark: safe, detail: [xss], note: gives the response a type that is not markup}
  - {names: *header, only: {0: *type, 1: *markup}, returns: *page, becomes: *page}
  - {names: "io.vertx.core.http.HttpServerResponse.{setStatusCode,setStatusMessage,setChunked,addCookie}", passes: [], returns: self}
  - {names: "io.vertx.core.http.PageResponse.{end,write,send}", sink: {xss: 0}, passes: []}
  - names: ["io.vertx.core.http.HttpServerResponse.{end,write,send}", io.vertx.ext.web.RoutingContext.end]
    sink: {xss: 0}
    text: <\w
    passes: []
  - {names: io.vertx.core.http.HttpServerResponse.sendFile, sink: {path-traversal: 0}, passes: []}

  - {names: "*.fileSystem", imports: io, passes: [], returns: io.vertx.core.file.FileSystem}
  - names: io.vertx.core.file.FileSystem.{readFile,writeFile,open,delete,deleteRecursive,mkdir,mkdirs,readDir,createFile,copy,move}{,Blocking}
    sink: {path-traversal: 0}
    passes: []
  - {names: "io.vertx.core.file.FileSystem.{copy,move}{,Blocking}", sink: {path-traversal: 1}}
  - names: ["io.vertx.sqlclient.SqlClient.{query,preparedQuery,prepare}", "io.vertx.ext.{jdbc.JDBCClient,sql.SQLConnection}.{query,update,execute}{,WithParams}"]
    sink: {sql-injection: 0}
    passes: []
  - {names: io.vertx.ext.web.client.WebClient.create, passes: [], returns: io.vertx.ext.web.client.WebClient}
  - {names: "io.vertx.ext.web.client.WebClient.{get,post,put,patch,delete,head}Abs", sink: {ssrf: 0}, passes: []}
  - {names: "io.vertx.ext.web.client.WebClient.{get,post,put,patch,delete,head}", when: {1: [given]}, sink: {ssrf: 0}, passes: []}
  - {names: "io.vertx.ext.web.client.WebClient.{get,post,put,patch,delete,head}", when: {2: [given]}, sink: {ssrf: 1}}
  - {names: io.vertx.ext.web.handler.StaticHandler.create, passes: [], returns: io.vertx.ext.web.handler.StaticHandler}
  - {names: io.vertx.ext.web.handler.StaticHandler.setDirectoryListing, only: {0: [true]}, flag: directory-listing}
  - {names: io.vertx.ext.web.handler.ErrorHandler.create, only: {-1: [true]}, flag: debug-pages}

  # A pattern is answered with the origin that matched it, to which a browser then gives the credentials.
  - {names: io.vertx.ext.web.handler.CorsHandler.create, passes: [], returns: *cors}
  - {names: "io.vertx.ext.web.handler.CorsHandler.{addRelativeOrigin,addOriginWithRegex,<any>}", passes: [], returns: self}
  - {names: "io.vertx.ext.web.handler.CorsHandler.{create,addRelativeOrigin,addOriginWithRegex}", only: {0: ['~^\.[*+]\.?$']}, returns: *any}
  - {names: io.vertx.ext.web.handler.CorsHandler.allowCredentials, only: {0: [true], self: [*any]}, flag: permissive-cors}
