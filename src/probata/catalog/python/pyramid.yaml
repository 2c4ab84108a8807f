# Pyramid, and the WebOb objects beneath it.
version: 1

aliases:
  "{pyramid.request,webob,webob.request}.Request": pyramid.Request
  "{pyramid.response,webob,webob.response}.Response": pyramid.Response
  webob.exc: pyramid.httpexceptions

parameters:
  - {names: request, imports: pyramid, type: pyramid.Request}

attributes:
  - names:
      - pyramid.Request.{params,GET,POST,matchdict,subpath,cookies,headers,body,body_file,text}
      - pyramid.Request.{url,path_qs,query_string,referer,referrer,user_agent}
    source: remote
  - {names: "pyramid.Request.{path,path_info}", source: remote, url_path: true}
  - {names: "pyramid.Request.{json,json_body}", source: remote, effect: {mark: structured}}
  - {names: pyramid.Request.session, type: flask.Session}
  - {names: pyramid.Request.dbsession, type: sqlalchemy.orm.Session}

entries:
  - {id: pyramid, takes: [pyramid.Request]}

calls:
  - {names: pyramid.view.view_config, route: {entry: pyramid}}
  - {names: pyramid.config.Configurator.add_view, route: {entry: pyramid, handler: 0|view}}
  - {names: "pyramid.Request.{route,static,resource}_{url,path}", passes: []}

  - names: pyramid.Response
    unless: {content_type: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    because: the response's content type is not HTML
    sink: {xss: 0|body|text}
    shape: body
  - {names: [pyramid.Response, "pyramid.renderers.{render,render_to_response}"], passes: []}
  - {names: pyramid.response.FileResponse, sink: {path-traversal: 0|path}, passes: []}
  - names: pyramid.httpexceptions.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}
    sink: {open-redirect: 0|location}
    passes: []
