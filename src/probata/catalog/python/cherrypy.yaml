# CherryPy.
version: 1

attributes:
  - {names: cherrypy.request, type: cherrypy.Request}
  - {names: "cherrypy.Request.{params,headers,cookie,body,query_string}", source: remote}
  - {names: cherrypy.Request.path_info, source: remote, url_path: true}
  - {names: cherrypy.Request.json, source: remote, effect: {mark: structured}}
  - {names: cherrypy.session, type: flask.Session, shared: true}

entries:
  - {id: cherrypy, rest: remote, validated: true, supplies: [self], responds: xss}

calls:
  - {names: cherrypy.expose, route: {entry: cherrypy, handler: 0|func}}
  - {names: cherrypy.HTTPRedirect, sink: {open-redirect: 0|urls}, passes: []}
  - names: cherrypy.lib.static.{serve_file,serve_download}
    sink: {path-traversal: 0|path}
    passes: []
