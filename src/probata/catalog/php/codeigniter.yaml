# CodeIgniter 3 and 4.
version: 1

aliases:
  "CodeIgniter.HTTP.{Request,RequestInterface}": CodeIgniter.HTTP.IncomingRequest
  CodeIgniter.HTTP.Response: CodeIgniter.HTTP.ResponseInterface
  CodeIgniter.Database.ConnectionInterface: &database CodeIgniter.Database.BaseConnection
  CodeIgniter.Config.Services: Config.Services

types:
  - {names: "CodeIgniter.RESTful.Resource{Controller,Presenter}", extends: CodeIgniter.Controller}
  - {names: [CodeIgniter.Model, *database], extends: &builder CodeIgniter.Database.BaseBuilder}
  - {names: builtins.CI_Model, extends: builtins.CI_Controller}

parameters:
  - {names: routes, type: CodeIgniter.Router.RouteCollection}

attributes:
  - {names: CodeIgniter.Controller.request, type: CodeIgniter.HTTP.IncomingRequest}
  - {names: CodeIgniter.Controller.response, type: CodeIgniter.HTTP.ResponseInterface}
  - {names: [CodeIgniter.Model.db, builtins.CI_Controller.db], type: *database}
  - {names: builtins.CI_Controller.input, type: builtins.CI_Input}
  - {names: builtins.CI_Controller.uri, type: builtins.CI_URI}
  - {names: builtins.CI_Controller.output, type: builtins.CI_Output}

entries:
  - {id: codeigniter, rest: remote, validated: true, responds: xss}
  - {id: codeigniter-3, rest: remote, validated: true, actions: {bases: [builtins.CI_Controller], methods: '([a-zA-Z]\w*)'}}

calls:
  - {names: Config.Services.routes, returns: CodeIgniter.Router.RouteCollection}
  - {names: "CodeIgniter.Router.RouteCollection.{get,post,put,patch,delete,options,add}", route: {entry: codeigniter, path: 0, handler: 1}}
  - {names: CodeIgniter.Router.RouteCollection.match, route: {entry: codeigniter, path: 1, handler: 2}}

  - {names: Config.Services.request, returns: CodeIgniter.HTTP.IncomingRequest}
  - {names: builtins.service, only: {0: [request]}, returns: CodeIgniter.HTTP.IncomingRequest}
  - {names: builtins.get_instance, returns: builtins.CI_Controller}
  - names:
      - CodeIgniter.HTTP.IncomingRequest.get{Var,Get,Post,GetPost,PostGet,Cookie,JSON,JsonVar,RawInput,RawInputVar,Body,HeaderLine}
      - builtins.CI_Input.{get,post,get_post,post_get,cookie,input_stream,get_request_header,user_agent}
      - builtins.CI_URI.{segment,rsegment,segment_array,uri_string}
    source: remote
  - {names: "CodeIgniter.HTTP.IncomingRequest.get{Var,Get,Post,GetPost,PostGet,Cookie}", when: {1|filter: [given]}, effect: &filtered {mark: conditional, note: filters it in a way that was not read}}
  - {names: "builtins.CI_Input.{get,post,get_post,post_get,cookie}", only: {1: [true]}, effect: {<<: *filtered, detail: [xss]}}
  - {names: "builtins.CI_URI.{segment,rsegment,segment_array,uri_string}", effect: *filtered}
  - {names: CodeIgniter.HTTP.IncomingRequest.getFile, passes: [], returns: CodeIgniter.HTTP.Files.UploadedFile}
  - {names: "CodeIgniter.HTTP.Files.UploadedFile.get{Name,ClientName,ClientExtension}", source: remote, effect: {removes: '[/]', note: keeps only the last part of the path}}
  - {names: CodeIgniter.HTTP.Files.UploadedFile.move, sink: {path-traversal: 0}, passes: []}
  - {names: CodeIgniter.HTTP.Files.UploadedFile.move, sink: {unrestricted-upload: 1}, input: UploadedFile}

  - {names: ["CodeIgniter.HTTP.ResponseInterface.{setBody,appendBody}", "builtins.CI_Output.{set,append}_output"], sink: {xss: 0}, shape: body, passes: []}
  - names: [CodeIgniter.HTTP.ResponseInterface.setContentType, builtins.CI_Output.set_content_type]
    only: {0: ['~(?i)^(?!.*(html|svg|xsl|xml))\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: ["CodeIgniter.HTTP.ResponseInterface.set{JSON,XML,StatusCode,Header,ContentType}", "builtins.CI_Output.set_{content_type,status_header,header}"]
    passes: []
    returns: self
  - {names: "CodeIgniter.Controller.{respond,respondCreated,respondUpdated,respondDeleted,fail,failNotFound,failValidationErrors}", passes: []}
  - {names: CodeIgniter.HTTP.ResponseInterface.redirect, sink: {open-redirect: 0}, passes: []}
  - {names: CodeIgniter.HTTP.ResponseInterface.download, only: {1: [null, absent]}, sink: {path-traversal: 0}, passes: []}
  - {names: builtins.force_download, only: {1: [null]}, sink: {path-traversal: 0}, passes: []}
  - {names: [builtins.esc, builtins.html_escape], only: {1: [absent, html, true]}, op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}

  - {names: [Config.Database.connect, builtins.db_connect], passes: [], returns: *database}
  - {names: CodeIgniter.Database.BaseBuilder.<any>, passes: [], returns: *builder}
  # A value is escaped, and so is each value of an array. A condition that is one text is not.
  - names: CodeIgniter.Database.BaseBuilder.{query,simpleQuery,simple_query,where,orWhere,or_where,having,orHaving,or_having,select,orderBy,order_by,groupBy,group_by}
    sink: {sql-injection: 0}
    shape: body
    passes: []
    returns: *builder
  - {names: "CodeIgniter.Database.BaseBuilder.{where,orWhere,or_where,having,set}", only: {2: [false]}, sink: {sql-injection: 1}}
  - {names: CodeIgniter.Database.BaseBuilder.join, sink: {sql-injection: 1}}
  - {names: "CodeIgniter.Database.BaseBuilder.{set,join}", passes: [], returns: *builder}
  - {names: CodeIgniter.Database.RawSql, sink: {sql-injection: 0}, passes: []}
  - {names: CodeIgniter.Database.BaseBuilder.escape, passes: [0], effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}}
  - names: CodeIgniter.Database.BaseBuilder.{escapeString,escapeLikeString,escape_str,escape_like_str}
    passes: [0]
    effect: {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}
  - {names: Config.Services.curlrequest, passes: [], returns: GuzzleHttp.Client}
