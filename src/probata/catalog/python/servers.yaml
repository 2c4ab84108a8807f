# Servers with no framework: http.server, WSGI, ASGI, CGI and sockets.
version: 1

aliases:
  "{BaseHTTPServer,SimpleHTTPServer,six.moves.BaseHTTPServer}": http.server
  SocketServer: socketserver

types:
  - {names: http.server.SimpleHTTPRequestHandler, extends: http.server.BaseHTTPRequestHandler}
  - {names: http.server.BaseHTTPRequestHandler, extends: socketserver.StreamRequestHandler}
  - {names: socketserver.StreamRequestHandler, extends: socketserver.BaseRequestHandler}
  - names: wsgi.Environ
    source: remote
    sent: '^(HTTP_|CONTENT_|QUERY_STRING|PATH_|RE(QUEST|DIRECT)_UR[IL]|RAW_URI|REQUEST_METHOD|REMOTE_USER)|[a-z]'
  - {names: asgi.Scope, source: remote}

attributes:
  - {names: "http.server.BaseHTTPRequestHandler.{path,headers,requestline}", source: remote}
  - {names: http.server.BaseHTTPRequestHandler.wfile, type: http.server.Output}
  - {names: socketserver.StreamRequestHandler.rfile, source: remote}
  - {names: socketserver.BaseRequestHandler.request, type: socket.Accepted}

entries:
  - id: http-server
    methods: [do_GET, do_POST, do_PUT, do_PATCH, do_DELETE, do_HEAD, do_OPTIONS, handle]
    bases: [socketserver.BaseRequestHandler]
  - {id: wsgi, takes: &wsgi [wsgi.Environ, wsgi.StartResponse], signature: [environ, start_response], responds: xss, chunks: true}
  - {id: wsgi-short, takes: *wsgi, signature: [env, start_response], responds: xss, chunks: true}
  - {id: asgi, takes: [asgi.Scope, asgi.Receive, asgi.Send], signature: [scope, receive, send]}
  - {id: stream-server, takes: [asyncio.AcceptedReader]}
  - {id: protocol, rest: remote, methods: [data_received, datagram_received], bases: [asyncio.Protocol, asyncio.DatagramProtocol]}

calls:
  - {names: http.server.Output.write, sink: {xss: 0}, shape: body, passes: []}
  - names: http.server.BaseHTTPRequestHandler.send_header
    sink: {header-injection: "*"}
    passes: []
  - names: http.server.BaseHTTPRequestHandler.send_header
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}
  - names: http.server.BaseHTTPRequestHandler.send_header
    only: {0: ["~(?i)^content-type$"], 1: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: &not-html {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: http.server.BaseHTTPRequestHandler.{send_response,send_error,end_headers,log_message}
    passes: []
  - names: http.server.SimpleHTTPRequestHandler.translate_path
    effect: {mark: contained, note: keeps the path inside the served folder}

  - names: wsgi.StartResponse.()
    sink: {header-injection: 1}
    shape: headers
    passes: []
  - names: wsgi.StartResponse.()
    when: {1: &other-type ["~^(text/(plain|csv)|application/(json|octet-stream|pdf))"]}
    then: *not-html

  - {names: asgi.Receive.(), source: remote}
  - {names: asgi.Send.(), sink: {xss: 0.body}, shape: body, text: <, passes: []}
  - {names: asgi.Send.(), sink: {xss: 0.body}, shape: body, text: '^[^<]*$', given: the message that starts the response must say that it is HTML}
  - names: asgi.Send.()
    sink: {header-injection: 0.headers}
    shape: headers
    given: the server must be one that lets line breaks into a header
    seldom: true
  - {names: asgi.Send.(), when: {0: *other-type}, then: *not-html}

  - {names: cgi.FieldStorage, source: remote}
  - {names: "cgi.FieldStorage.{getvalue,getfirst,getlist}", op: get}

  - {names: socket.socket.accept, source: remote}
  - {names: ["socket.Accepted.{recv,recvfrom,makefile}", socket.socket.recvfrom], source: remote}
  - {names: socket.socket.recv, source: reply}
  - names: asyncio.start_server
    route: {entry: stream-server, handler: 0|client_connected_cb}
  - {names: "asyncio.AcceptedReader.{read,readline,readexactly,readuntil}", source: remote}
