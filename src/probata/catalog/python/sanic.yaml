# Sanic.
version: 1

aliases:
  "sanic.{response,request,app,blueprints}": sanic
  sanic.Blueprint: sanic.Sanic

parameters:
  - {names: request, imports: sanic, type: sanic.Request}

attributes:
  - names:
      - sanic.Request.{args,query_args,query_string,form,files,body,stream}
      - sanic.Request.{cookies,headers,match_info,token}
    source: remote
  - {names: sanic.Request.url, source: remote, url_start: true}
  - {names: sanic.Request.path, source: remote, url_path: true}
  - {names: sanic.Request.json, source: remote, effect: {mark: structured}}

entries:
  - id: sanic
    takes: [sanic.Request]
    rest: remote
    narrow: '<(\w+):(?:int|float|uuid|ymd)>'
    converters: {'<(\w+):(?:alpha|slug)>': '[\w-]'}
    methods: [get, post, put, patch, delete, head, options]
    bases: [sanic.views.HTTPMethodView]

calls:
  - names: sanic.Sanic.{route,get,post,put,patch,delete,head,options}
    route: {entry: sanic, path: 0|uri}
  - names: sanic.Sanic.add_route
    route: {entry: sanic, path: 1|uri, handler: 0|handler}
  - {names: "sanic.{Sanic,Request}.url_for", passes: []}

  - {names: sanic.html, sink: {xss: 0|body}}
  - names: sanic.{text,raw,HTTPResponse}
    when: {content_type: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}
    sink: {xss: 0|body}
  - {names: sanic.redirect, sink: {open-redirect: 0|to}}
  - {names: "sanic.{file,file_stream}", sink: {path-traversal: 0|location}}
  - names: sanic.{html,text,raw,json,empty,redirect,file,file_stream,HTTPResponse}
    passes: []
    returns: sanic.HTTPResponse
