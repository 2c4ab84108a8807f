# PSR-7's messages and addresses, PSR-15's handlers, PSR-17's factories, PSR-18's clients, and Slim.
version: 1

aliases:
  "{GuzzleHttp.Psr7,Nyholm.Psr7,Laminas.Diactoros}.ServerRequest": &served Psr.Http.Message.ServerRequestInterface
  "Slim.{Psr7.Request,Http.Request,Http.ServerRequest}": *served
  "{Slim.Psr7,Slim.Http,GuzzleHttp.Psr7,Nyholm.Psr7,Laminas.Diactoros}.Response": Psr.Http.Message.ResponseInterface
  "{GuzzleHttp.Psr7,Nyholm.Psr7,Laminas.Diactoros}.Uri": Psr.Http.Message.UriInterface
  "{GuzzleHttp.Psr7.HttpFactory,Nyholm.Psr7.Factory.Psr17Factory}": &factory Psr.Http.Message.RequestFactoryInterface
  "Psr.Http.Message.{Uri,Response}FactoryInterface": *factory
  "Slim.{Routing.RouteCollectorProxy,Interfaces.RouteCollectorProxyInterface}": Slim.App

entries:
  - {id: slim, takes: [*served, Psr.Http.Message.ResponseInterface], rest: remote, validated: true, methods: [handle], variable: '\{(\w+):([^{}]+)\}'}
  - {id: psr-15, takes: [*served], bases: [Psr.Http.Server.RequestHandlerInterface], methods: [handle], mapped_elsewhere: true}

calls:
  - {names: ["Slim.Factory.AppFactory.create{,FromContainer}", DI.Bridge.Slim.Bridge.create], passes: [], returns: Slim.App}
  - {names: "Slim.App.{get,post,put,patch,delete,options,any}", route: {entry: slim, path: 0, handler: 1}}
  - {names: Slim.App.map, route: {entry: slim, path: 1, handler: 2}}
  - {names: Slim.App.addMiddleware, passes: [], returns: Slim.App}
  - {names: Slim.App.group, callback: {function: 1, arguments: self}}

  - {names: [Psr.Http.Message.ServerRequestInterface.fromGlobals, Laminas.Diactoros.ServerRequestFactory.fromGlobals], returns: *served}
  - names:
      - Psr.Http.Message.ServerRequestInterface.get{QueryParams,ParsedBody,CookieParams,Header,Headers,HeaderLine,Body}
      - Psr.Http.Message.ServerRequestInterface.get{Param,Params,QueryParam,ParsedBodyParam,CookieParam}
    source: remote
  # Routers leave a route's variables among the attributes, and middleware leaves its own values there.
  - names: Psr.Http.Message.ServerRequestInterface.getAttribute{,s}
    source: remote
    effect: {mark: conditional, note: may read an entry that the server fills in}
  - {names: "Psr.Http.Message.ServerRequestInterface.with{Attribute,ParsedBody,QueryParams,Header}", passes: [], returns: self}
  - {names: Psr.Http.Message.ServerRequestInterface.getUri, passes: [], returns: Psr.Http.Message.RequestUri}
  - {names: Psr.Http.Message.RequestUri.getPath, source: remote, url_start: true}
  - {names: Psr.Http.Message.RequestUri.getQuery, source: remote}
  - {names: Psr.Http.Message.ServerRequestInterface.getUploadedFiles, passes: [], returns: Psr.Http.Message.UploadedFileInterface}
  - {names: "Psr.Http.Message.UploadedFileInterface.{[],<each>}", passes: [], returns: self}
  - {names: "{Psr.Http.Message.UploadedFileInterface,*}.getClient{Filename,MediaType}", source: remote}
  - {names: Psr.Http.Message.UploadedFileInterface.getClientFilename, effect: {mark: conditional, detail: [path], note: holds no slash where PHP itself reads the upload}}
  - {names: Psr.Http.Message.UploadedFileInterface.moveTo, sink: {path-traversal: 0}, passes: []}
  - {names: "{Psr.Http.Message.UploadedFileInterface,*}.moveTo", sink: {unrestricted-upload: 0}, input: getClientFilename}

  - {names: Psr.Http.Message.RequestFactoryInterface.createResponse, passes: [], returns: Psr.Http.Message.ResponseInterface}
  - {names: Psr.Http.Message.ResponseInterface.getBody, passes: [self], returns: Psr.Http.Message.ResponseBody}
  - {names: "Psr.Http.Message.Response{Body,Interface}.write", sink: {xss: 0}, shape: body, passes: []}
  - {names: &headers "Psr.Http.Message.ResponseInterface.with{,Added}Header", only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - names: *headers
    only: {0: ["~(?i)^content-type$"], 1: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: *headers
    only: {0: ["~(?i)^access-control-allow-origin$"]}
    sink: {permissive-cors: 1}
    given: the response must also allow credentials
  - {names: [Psr.Http.Message.ResponseInterface.withRedirect, Laminas.Diactoros.Response.RedirectResponse], sink: {open-redirect: 0}, passes: []}
  - {names: "Psr.Http.Message.ResponseInterface.with{Header,AddedHeader,Status,Body,Json}", passes: [], returns: self}
  - {names: Slim.App.addErrorMiddleware, only: {0|displayErrorDetails: [true]}, flag: debug-pages}

  # A request that is to be sent stands for its address, and an address for what decides its host.
  - names: ["{GuzzleHttp.Psr7,Nyholm.Psr7}.Request", Psr.Http.Message.RequestFactoryInterface.createRequest]
    op: same
    operands: [1|uri]
    returns: &request Psr.Http.Message.RequestInterface
  - {names: Psr.Http.Message.RequestInterface.withUri, op: same, operands: [0], returns: *request}
  - {names: "Psr.Http.Message.RequestInterface.with{Header,AddedHeader,outHeader,Body,Method,ProtocolVersion}", op: same, returns: *request}
  - names: [Psr.Http.Message.UriInterface, Psr.Http.Message.UriInterface.withHost, Psr.Http.Message.RequestFactoryInterface.createUri, GuzzleHttp.Psr7.Utils.uriFor]
    op: same
    operands: [0]
    returns: &uri Psr.Http.Message.UriInterface
  - {names: "Psr.Http.Message.UriInterface.with{Scheme,UserInfo,Port,Path,Query,Fragment}", op: same, returns: *uri}
  - {names: "Psr.Http.Message.UriInterface.with{QueryValue,QueryValues,outQueryValue}", op: same, operands: [0], returns: *uri}
  - {names: Psr.Http.Message.UriInterface.getHost, op: host}
  - {names: GuzzleHttp.Psr7.UriResolver.resolve, op: join-url, returns: *uri}
  - {names: ["{Psr.Http.Client.ClientInterface,GuzzleHttp.Client}.sendRequest", "GuzzleHttp.Client.send{,Async}"], sink: {ssrf: 0}, source: reply}
  - {names: "*.{sendRequest,sendAsyncRequest,sendAsync}", when: {0: [*request]}, sink: {ssrf: 0}, source: reply}
