# Yii 2.
version: 1

aliases:
  yii.db.ActiveQuery: &query yii.db.Query
  yii.helpers.BaseHtml: yii.helpers.Html

types:
  - {names: [yii.rest.Controller, yii.rest.ActiveController], extends: yii.web.Controller}

attributes:
  - {names: builtins.Yii.app, type: yii.web.Application}
  - {names: "yii.web.{Application,Controller}.request", type: yii.web.Request}
  - {names: "yii.web.{Application,Controller}.response", type: yii.web.Response}
  - {names: yii.web.Application.db, type: yii.db.Connection}
  - {names: "yii.web.Request.{queryParams,bodyParams,rawBody,queryString,userAgent,headers}", source: remote}
  - {names: "yii.web.UploadedFile.{name,baseName,extension}", source: remote, effect: {removes: '[/]', note: keeps only the last part of the path}}

entries:
  - {id: yii, rest: remote, validated: true, responds: xss, actions: {bases: [yii.web.Controller], methods: &action 'action([A-Z]\w*)', joint: "-"}}
  - {id: yii-rest, rest: remote, validated: true, actions: {bases: [yii.rest.Controller, yii.rest.ActiveController], methods: *action, joint: "-"}}

calls:
  - {names: yii.web.Application.getRequest, returns: yii.web.Request}
  - {names: yii.web.Application.getResponse, returns: yii.web.Response}
  - {names: [yii.web.Application.getDb, yii.db.ActiveRecord.getDb], returns: yii.db.Connection}
  - {names: "yii.web.Request.{get,post,get{Query,Body}Param{,s},getRawBody,getQueryString,getUserAgent,getHeaders}", source: remote}
  - {names: "yii.web.UploadedFile.getInstance{,ByName}", passes: [], returns: yii.web.UploadedFile}
  - {names: yii.web.UploadedFile.saveAs, sink: {path-traversal: 0}, passes: []}
  - {names: yii.web.UploadedFile.saveAs, sink: {unrestricted-upload: 0}, input: 'UploadedFile\.(name|extension)'}

  - {names: ["yii.web.Controller.{render,renderPartial,renderAjax,asJson,asXml,goBack,goHome,refresh}", "yii.helpers.Url.toRoute"], passes: []}
  - {names: yii.web.Controller.renderContent, sink: {xss: 0}, shape: body, passes: []}
  - {names: yii.web.Controller.renderFile, sink: {file-inclusion: 0}, passes: []}
  # An array is a route of the application's own.
  - {names: "yii.web.{Controller,Response}.redirect", sink: {open-redirect: 0}, shape: body, passes: []}
  - {names: "yii.web.Response.{sendFile,xSendFile}", sink: {path-traversal: 0}, passes: []}
  - names: yii.web.Response.format=
    only: {0: [json, yii.web.Response.FORMAT_JSON]}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: "yii.web.{Controller,Request}.enableCsrfValidation=", only: {0: [false]}, flag: csrf-disabled}
  - {names: yii.helpers.Html.encode, op: escape-markup, effect: {escapes: '[<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: yii.helpers.HtmlPurifier.process, op: part, effect: {mark: purified, note: takes out the markup that can run script}}
  - {names: yii.helpers.Json.decode, op: changed, effect: {mark: structured}}

  - {names: [yii.db.ActiveRecord.find, yii.db.Query, yii.db.Query.<any>], passes: [], returns: *query}
  - {names: "yii.db.ActiveRecord.{findOne,findAll}", passes: []}
  # The values of an array are bound. A name with a parenthesis in it is not quoted.
  - names: yii.db.Query.{where,andWhere,orWhere,having,andHaving,orHaving,onCondition,andOnCondition,select,addSelect,from,orderBy,addOrderBy,groupBy,addGroupBy}
    sink: {sql-injection: 0}
    shape: body
    passes: []
    returns: *query
  - {names: "yii.db.Query.{left,right,inner}Join", sink: {sql-injection: 1}, shape: body, passes: [], returns: *query}
  - {names: [yii.db.Connection.createCommand, "yii.db.ActiveRecord.{findBySql,deleteAll}", yii.db.Expression], sink: {sql-injection: 0}, shape: body, passes: []}
  - {names: yii.db.ActiveRecord.updateAll, sink: {sql-injection: 1}, shape: body, passes: []}
  - {names: yii.db.Connection.quoteValue, passes: [0], effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}}
