# Twisted's resources and protocols.
version: 1

attributes:
  - {names: "twisted.web.Request.{args,content,postpath,requestHeaders}", source: remote}
  - {names: twisted.web.Request.uri, source: remote, url_start: true}
  - {names: twisted.web.Request.path, source: remote, url_path: true}

entries:
  - id: twisted-resource
    takes: [twisted.web.Request]
    methods: [render, render_GET, render_POST, render_PUT, render_DELETE]
    bases: [twisted.web.resource.Resource]
    responds: xss
  - id: twisted-protocol
    rest: remote
    methods: [dataReceived, lineReceived, stringReceived]
    bases: [twisted.internet.protocol.Protocol, twisted.protocols.basic.LineReceiver]
    mapped_elsewhere: true

calls:
  - {names: "twisted.web.Request.{getHeader,getCookie}", source: remote}
  - {names: twisted.web.Request.write, sink: {xss: 0}, shape: body, passes: []}
  - {names: [twisted.web.Request.redirect, twisted.web.util.redirectTo], sink: {open-redirect: 0}, passes: []}
  - names: twisted.web.Request.setHeader
    only: {0: ["~(?i)^content-type$"], 1: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: twisted.web.static.File, sink: {path-traversal: 0|path}, passes: []}
