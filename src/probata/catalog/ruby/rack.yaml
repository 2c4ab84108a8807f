# Rack's request, and Sinatra. The front end writes out `before`, `namespace` and `erb`.
version: 1

aliases:
  Sinatra.Application: Sinatra.Base

types:
  - {names: Sinatra.Base, transient: true}

entries:
  - {id: sinatra, rest: remote, responds: xss}

attributes:
  - {names: "Rack.Request.{params,GET,POST,cookies,body,referer,referrer,user_agent,content_type,forwarded_for}", source: remote}
  - {names: "Rack.Request.{path,path_info,fullpath,url,query_string}", source: remote, url_start: true}
  - {names: "Rack.Request.{env,headers}", source: remote, sent: &sent '^(HTTP_(?!HOST$)|QUERY_STRING|PATH_INFO|REQUEST_(URI|PATH)|CONTENT_TYPE|[A-Z][a-z]|[a-z]+-|X-)'}
  - {names: "Sinatra.Base.{params,cookies}", source: remote}
  - {names: Sinatra.Base.env, source: remote, sent: *sent}
  - {names: Sinatra.Base.request, type: Rack.Request}
  - {names: Sinatra.Base.logger, type: Logger}

calls:
  - {names: Rack.Request, passes: []}
  - {names: "Rack.Request.{[],get_header}", source: remote}
  - {names: "*.{read,string}", op: same}
  # The server chooses where an upload is kept.
  - {names: "*.{tempfile,path}", passes: []}
  - {names: "*.open", only: {0: [absent]}, passes: []}

  - {names: "Sinatra.Base.{get,post,put,patch,delete,options,head}", route: {entry: sinatra, path: 0, handler: _block}}
  - {names: Sinatra.Base.halt, sink: {xss: -1}, shape: body, exits: true}
  - {names: Sinatra.Base.body, sink: {xss: 0}, shape: body, passes: []}
  - {names: Sinatra.Base.redirect, sink: {open-redirect: 0}, exits: true}
  - {names: "Sinatra.Base.{to,url,uri}", op: same, operands: [0]}
  - {names: Sinatra.Base.send_file, sink: {path-traversal: 0}, exits: true}
  - {names: Sinatra.Base.pass, exits: true}
  - {names: Sinatra.Base.content_type, unless: {0: ["~(?i)html|svg|xml"]}, then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}}
  - {names: "Sinatra.Base.{json,status,headers,attachment,content_type}", passes: []}
  # A symbol names a template, and a string is one.
  - {names: &engines "Sinatra.Base.{erb,erubi,haml,slim}", unless: {0: [Kernel.Symbol]}, sink: {template-injection: 0}, only_remote: true}
  - {names: *engines, passes: []}
  - {names: Sinatra.Base.set, only: {0: [protection], 1: [false]}, flag: browser-protection-off}
  - {names: Sinatra.Base.disable, when: {0..: [protection]}, flag: browser-protection-off}

  # Its `<%= %>` escapes nothing, unless it is told to.
  - {names: "Sinatra.Base.{<print>,<print text>}", sink: {xss: 0}, shape: body, passes: []}
  - {names: ["Sinatra.Base.{<escape>,<unescaped>}", Sinatra.Escaping.<unescaped>], op: last}
  - {names: ["Sinatra.Base.{<escaped>,<link>}", "Sinatra.Escaping.<print text>"], passes: []}
  - names: ["Sinatra.Base.{<html escape>,h,escape_html}", Sinatra.Escaping.<escape>]
    op: escape-markup
    operands: [0]
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
