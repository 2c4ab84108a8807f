# ThinkPHP 5 to 8.
version: 1

aliases:
  "{think.facade.Request,app.Request}": think.Request
  think.facade.Route: think.Route
  "think.{facade.Db,DbManager,db.Query,db.BaseQuery}": think.Db
  think.facade.View: think.View

types:
  - {names: think.Model, extends: think.Db}

attributes:
  - {names: think.Controller.request, type: think.Request}

entries:
  - id: thinkphp
    rest: remote
    validated: true
    responds: xss
    actions: {bases: [think.Controller], library: think, files: '(^|/)app(lication)?/(\w+/)?controller/', methods: '(?!initialize$)([a-zA-Z]\w*)'}

calls:
  - {names: "think.Route.{get,post,put,patch,delete,options,any,rule}", route: {entry: thinkphp, path: 0, handler: 1}}

  - {names: think.Request.instance, returns: think.Request}
  - {names: "think.Request.{param,get,post,put,patch,delete,request,route,cookie,header,all,getInput,getContent}", source: remote}
  - {names: "think.Request.{only,except}", source: remote, key: 99}
  - {names: "think.Request.{url,pathinfo}", source: remote, url_start: true}
  - {names: builtins.input, imports: think, source: remote}
  # `id/d` asks for a number, and a third argument names a filter.
  - names: &reading ["think.Request.{param,get,post,put,patch,delete,request,route}", builtins.input]
    only: {0: ["~/[dfb]$"]}
    effect: {mark: safe, note: turns it into a value that holds no free text}
  - {names: *reading, when: {2|filter: [given]}, effect: {mark: conditional, note: filters it in a way that was not read}}
  - {names: think.Request.file, passes: [], returns: think.file.UploadedFile}
  - {names: "think.file.UploadedFile.getOriginal{Name,Extension}", source: remote, effect: {removes: '[/]', note: keeps only the last part of the path}}
  - {names: think.file.UploadedFile.move, sink: {path-traversal: 0}, passes: []}
  - {names: think.file.UploadedFile.move, sink: {unrestricted-upload: 1}, input: getOriginal}

  - {names: ["builtins.{json,jsonp,xml}", "think.Controller.{success,error,result,assign}", think.View.assign], passes: []}
  - {names: think.Controller.redirect, sink: {open-redirect: 0}, passes: []}
  - {names: builtins.download, imports: think, only: {2: [absent, false]}, sink: {path-traversal: 0}, passes: []}
  - {names: "think.{View,Controller}.display", sink: {template-injection: 0}, passes: []}
  - {names: "think.{View,Controller}.fetch", sink: {file-inclusion: 0}, passes: []}

  - {names: "think.Db.{<any>,name,table,connect}", passes: [], returns: think.Db}
  - {names: "think.Db.{query,execute,raw,{where,whereOr,having,order,field,table}Raw,having}", sink: {sql-injection: 0}, passes: [], returns: think.Db}
  # With a second argument, the first is a column. The values of an array are bound.
  - {names: "think.Db.{where,whereOr,whereXor}", only: {1: [absent]}, sink: {sql-injection: 0}, shape: body, text: .}
  - {names: "think.Db.{whereExp,exp}", sink: {sql-injection: 1}}
  - {names: "think.Db.{where,whereOr,whereXor,whereExp,exp}", passes: [], returns: think.Db}
