# Flask, Quart, and the Werkzeug objects beneath them.
version: 1

aliases:
  quart: flask
  "flask.{Quart,app.Flask}": flask.Flask
  flask.blueprints.Blueprint: flask.Blueprint
  "{flask.globals,connexion}.request": flask.request
  "{flask.Request,flask.wrappers.Request,werkzeug.wrappers.Request}": werkzeug.Request
  "{flask.Response,flask.wrappers.Response,werkzeug.wrappers.Response}": werkzeug.Response
  "{flask.redirect,werkzeug.utils.redirect}": werkzeug.redirect
  "{flask,jinja2,jinja2.utils}.Markup": markupsafe.Markup
  "{flask,jinja2}.escape": markupsafe.escape
  "{flask.abort,werkzeug.exceptions.abort,flask_restful.abort,flask_restx.abort}": werkzeug.abort
  "{flask,flask.helpers,werkzeug.security,werkzeug.utils}.safe_join": werkzeug.safe_join
  werkzeug.secure_filename: werkzeug.utils.secure_filename
  "{flask_restx,flask_restplus}": flask_restful

types:
  - {names: flask.Blueprint, extends: flask.Flask}
  - {names: flask.views.MethodView, extends: flask.views.View}
  - {names: flask_restful.Resource, extends: flask.views.View}

attributes:
  - {names: flask.request, type: werkzeug.Request}
  - {names: flask.current_app, type: flask.Flask}
  - {names: flask.session, type: flask.Session, shared: true}
  - {names: flask.g, shared: true}
  - {names: flask.Flask.logger, type: logging.Logger}
  - names:
      - werkzeug.Request.{args,form,values,cookies,headers,data,stream,files,view_args,query_string,authorization}
      - werkzeug.Request.{referrer,user_agent,content_type,mimetype,origin,access_route,environ}
    source: remote
  - {names: "werkzeug.Request.{url,full_path}", source: remote, url_start: true}
  - {names: "werkzeug.Request.{path,base_url}", source: remote, url_path: true}
  - {names: "flask_restful.{Api,Namespace}.payload", source: remote, effect: {mark: structured}}
  - {names: werkzeug.Request.json, source: remote, effect: {mark: structured}}
  - {names: werkzeug.Response.headers, type: werkzeug.Headers}

entries:
  - id: flask
    rest: remote
    narrow: '<(?:int|float|uuid|any)(?:\([^>]*\))?:(\w+)>'
    converters: &unsigned {'<(?:int|float)(?:\((?![^>]*signed)[^>]*\))?:(\w+)>': '[\d.]', '<(?:string:)?(\w+)>': '[^/]'}
    responds: xss
    methods: &methods [get, post, put, patch, delete, head, options, dispatch_request]
    bases: [flask.views.MethodView]
  - {id: flask-hook, responds: xss}
  - {id: flask-api, rest: remote, narrow: '<(?:int|float|uuid):(\w+)>', converters: *unsigned, methods: *methods, bases: [flask_restful.Resource]}

calls:
  - names: flask.Flask.{route,get,post,put,patch,delete,websocket}
    route: {entry: flask, path: 0|rule}
  - names: "*.route"
    when: {0|rule: ["~^/|^$"]}
    route: {entry: flask, path: 0|rule}
  - names: "*.{get,post,put,patch,delete}"
    imports: flask
    when: {0: ["~^/"]}
    route: {entry: flask, path: 0}
  - names: [flask.Flask.add_url_rule, "*.add_url_rule"]
    route: {entry: flask, path: 0|rule, handler: 2|view_func}
  - names: flask.Flask.{errorhandler,app_errorhandler}
    route: {entry: flask-hook}
  - names: "*.add_resource"
    route: {entry: flask-api, path: 1.., handler: 0}
  - {names: "*.as_view", passes: [], returns: self}

  - {names: werkzeug.Request.get_data, source: remote}
  - {names: werkzeug.Request.get_json, source: remote, effect: {mark: structured}}
  - {names: flask_restful.reqparse.RequestParser.parse_args, source: remote}

  - {names: werkzeug.abort, exits: true}
  - {names: flask.jsonify, passes: []}
  - names: flask.{render_template,stream_template}
    render: &render
      dialect: jinja
      environment: flask
      name: 0|template_name_or_list
      context: ["**"]
      escapes: '\.(html?|xml|xhtml|svg)$'
      request: werkzeug.Request
    passes: []
  - {names: flask.flash, render: {dialect: jinja, variable: get_flashed_messages, context: [0|message]}, passes: []}
  - names: flask.url_for
    passes: []
  - names: flask.{render_template_string,stream_template_string}
    sink: {template-injection: 0|source}
    render: {<<: *render, name: 0|source, is_text: true, escapes: ""}
    passes: []
  - names: flask.make_response
    unless: {1.Content-Type: &not-html ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w'], 2.Content-Type: *not-html}
    because: the response's content type is not HTML
    sink: {xss: 0}
    shape: body
  - {names: flask.make_response, passes: [], returns: werkzeug.Response}
  - names: [werkzeug.Response, flask.Flask.response_class]
    unless: {mimetype|content_type: *not-html, 2|headers.Content-Type: *not-html, 2|headers.content-type: *not-html}
    because: the response's content type is not HTML
    sink: {xss: 0|response}
    shape: body
  - {names: [werkzeug.Response, flask.Flask.response_class], passes: [], returns: werkzeug.Response}
  - names: werkzeug.redirect
    sink: {open-redirect: 0|location}
    passes: []
    returns: werkzeug.Response
  - names: [flask.send_file, werkzeug.utils.send_file]
    unless: {0|path_or_file|filename_or_fp: [io.StringIO, io.IOBase]}
    sink: {path-traversal: 0|path_or_file|filename_or_fp}
    input: ^(?!.*\.files\.[^.]+(\.stream)?$)
  - {names: [flask.send_file, werkzeug.utils.send_file], passes: [], returns: werkzeug.Response}
  - names: flask.send_from_directory
    sink: {path-traversal: 0|directory}
    passes: []
    returns: werkzeug.Response
  - names: "*.save"
    imports: flask
    when: {self: [input]}
    sink: {path-traversal: 0|dst}
  - names: werkzeug.utils.secure_filename
    op: part
    effect: {admits: '[\w.-]', note: &one-name "keeps only the letters, digits and dots of one file name"}
  - {names: werkzeug.utils.secure_filename, effect: {mark: not-starts, detail: [.], note: *one-name}}
  - names: werkzeug.safe_join
    op: join-path
    effect: {mark: contained, note: refuses a path that leaves the folder}

  - names: "werkzeug.Headers.{[]=,add,set}"
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}
  - names: "werkzeug.Headers.{[]=,add,set}"
    sink: {header-injection: "*"}
    given: the framework must be a version that lets line breaks into a header
    seldom: true
  - names: "werkzeug.Headers.{[]=,add,set}"
    only: {0: ["~(?i)^content-type$"], 1: *not-html}
    then: &other-type {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: "werkzeug.Response.{mimetype,content_type}=", only: {0: *not-html}, then: *other-type}
  - names: flask.Session.[]=
    sink: {trust-boundary: "*"}

  - {names: markupsafe.Markup, sink: {xss: 0|base}, passes: [], returns: markupsafe.Markup}
  - {names: "markupsafe.Markup.{format,join,%}", passes: [], returns: self}
  - names: [markupsafe.escape, markupsafe.escape_silent, markupsafe.Markup.escape]
    op: escape-markup
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
