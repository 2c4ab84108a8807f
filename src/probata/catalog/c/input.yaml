# Where a C program's input comes from: sockets, CGI, the environment, its arguments and its files.
version: 1

aliases:
  "libc.{_wgetenv,secure_getenv,g_getenv}": libc.getenv
  "libc.{fgetws,fread,fgets_unlocked}": libc.fgets
  "libc.{_read,pread}": libc.read
  libc.getdelim: libc.getline
  "libc.{fgetc,fgetwc,getc_unlocked}": libc.getc

attributes:
  - {names: [libc.<arguments>, libc.optarg, libc.environ], source: local}

types:
  - {names: libc.Sent, source: remote}

entries:
  - {id: microhttpd, takes: [libc.Closure, libc.Connection, libc.Sent, libc.Method, libc.Version, libc.Sent], mapped_elsewhere: true}

calls:
  - {names: "libc.{socket,accept,accept4,WSASocket,WSAAccept}", passes: [], returns: libc.Socket}
  - {names: "libc.{fdopen,dup,fileno}", when: {0: [libc.Socket]}, passes: [], returns: libc.Socket}
  - {names: ["libc.{recv,recvfrom,SSL_read,SSL_read_ex,gnutls_record_recv,mbedtls_ssl_read,bufferevent_read}"], source: remote, key: 9, overwrites: 1}

  # A web server hands a CGI program its request in these variables.
  - {names: libc.getenv, when: &request {0: ["~^(HTTP_(?!PROXY$)|QUERY_STRING|REQUEST_URI|PATH_INFO|PATH_TRANSLATED|CONTENT_TYPE)"]}, source: remote}
  - {names: libc.getenv, unless: *request, source: local}
  - {names: libc.GetEnvironmentVariable, source: local, overwrites: 1}
  - {names: "libc.{gets,gets_s}", source: local, overwrites: 0, returns: self}
  - {names: "libc.{getchar,readline}", source: local}

  # What a read gives depends on what it reads from.
  - {names: libc.read, when: {0: &socket [libc.Socket]}, source: remote, key: 9}
  - {names: libc.read, when: {0: &terminal [0, libc.STDIN_FILENO, libc.stdin]}, source: local}
  - {names: libc.read, unless: {0: &either [libc.Socket, 0, libc.STDIN_FILENO, libc.stdin]}, source: file, is_text: true}
  - {names: libc.read, passes: [], overwrites: 1}
  - {names: "libc.{fgets,getline}", when: {-1: *socket}, source: remote, key: 9}
  - {names: "libc.{fgets,getline}", when: {-1: *terminal}, source: local}
  - {names: "libc.{fgets,getline}", unless: {-1: *either}, source: file, is_text: true}
  - {names: libc.fgets, passes: [], overwrites: 0, returns: self}
  - {names: libc.getline, passes: [], overwrites: 0}
  - {names: "libc.{getc,fscanf}", when: {0: *socket}, source: remote, key: 9}
  - {names: "libc.{getc,fscanf}", when: {0: *terminal}, source: local}
  - {names: "libc.{getc,fscanf}", unless: {0: *either}, source: file, is_text: true}
  - {names: libc.fscanf, passes: [], overwrites: 2..}
  - {names: libc.scanf, source: local, overwrites: 1..}
  - {names: "libc.{sscanf,swscanf,sscanf_s}", op: part, operands: [0], overwrites: 2..}

  # Libraries that serve HTTP.
  - {names: libc.MHD_start_daemon, route: {entry: microhttpd, handler: 4}}
  - {names: libc.<sent>, source: remote}
  - {names: ["libc.{MHD_lookup_connection_value,evhttp_request_get_uri,evhttp_request_uri,FCGX_GetParam,mg_get_header,mg_http_get_header}"], source: remote, key: 1}
  - {names: "libc.{evhttp_find_header,evhttp_decode_uri,evhttp_uridecode}", op: part, operands: [0]}
  - {names: libc.evhttp_request_get_input_headers, source: remote, key: 9}
  - {names: libc.mg_http_get_var, source: remote, key: 1, overwrites: 2}
  - {names: libc.mg_get_var, source: remote, key: 2, overwrites: 3}
  - {names: "libc.cgiFormString{,NoNewlines}", source: remote, overwrites: 1}
