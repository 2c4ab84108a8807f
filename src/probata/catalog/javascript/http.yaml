# Node's own servers, on whose request and response the frameworks build, and WebSockets.
version: 1

aliases:
  "{https,http2}": http
  "http.Http2ServerRequest": http.IncomingMessage
  "http.Http2ServerResponse": http.ServerResponse
  "ws.{Server,WebSocketServer}": ws.Server

attributes:
  - {names: "http.IncomingMessage.{headers,rawHeaders}", source: remote}
  - {names: http.IncomingMessage.url, source: remote, url_start: true}

entries:
  - {id: http, takes: [http.IncomingMessage, http.ServerResponse]}
  - {id: socket, takes: [ws.WebSocket]}

calls:
  - {names: "http.{createServer,createSecureServer,Server}", route: {entry: http, handler: "*"}, returns: http.Server}
  - {names: http.Server.on, when: {0: [request]}, route: {entry: http, handler: 1}}
  - {names: "http.IncomingMessage.{on,once}", when: {0: [data]}, source: remote}
  - {names: "http.IncomingMessage.{on,once}", passes: [], returns: self}
  - {names: "http.IncomingMessage.{<each>,read}", source: remote}

  # With no type set, a browser does not take JSON for a page.
  - {names: "http.ServerResponse.{write,end}", unless: {0: [builtins.JsonText]}, sink: {xss: 0}, shape: body}
  - {names: "http.ServerResponse.{write,end}", passes: []}
  - {names: http.ServerResponse.setHeader, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - names: http.ServerResponse.setHeader
    only: {0: ["~(?i)^content-type$"], 1: &other-type ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: &not-html {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: http.ServerResponse.writeHead, only: {1.Content-Type: *other-type}, then: *not-html}
  - {names: http.ServerResponse.writeHead, only: {1.content-type: *other-type}, then: *not-html}
  - {names: http.ServerResponse.writeHead, when: {1.Location: [given]}, sink: {open-redirect: 1.Location}}
  - {names: http.ServerResponse.writeHead, when: {1.location: [given]}, sink: {open-redirect: 1.location}}
  - {names: "http.ServerResponse.{setHeader,writeHead}", passes: [], returns: self}

  - {names: ws.Server.on, when: {0: [connection]}, route: {entry: socket, handler: 1}}
  - {names: ws.WebSocket.on, unless: {0: [close, error]}, source: remote}
