# The standard library's HTTP clients, and urllib3.
version: 1

aliases:
  "{urllib2,six.moves.urllib.request}": urllib.request
  urllib.urlopen: urllib.request.urlopen
  urllib.urlretrieve: urllib.request.urlretrieve
  "{httplib,six.moves.http_client}": http.client
  http.client.HTTPSConnection: http.client.HTTPConnection
  xmlrpclib: xmlrpc.client
  "urllib3.{poolmanager,connectionpool}": urllib3
  urllib3.ProxyManager: urllib3.PoolManager
  urllib3.HTTPSConnectionPool: urllib3.HTTPConnectionPool

calls:
  - {names: urllib.request.Request, passes: [0|url]}
  - {names: urllib.request.build_opener, passes: [], returns: urllib.request.OpenerDirector}
  - names: urllib.request.{urlopen,OpenerDirector.open,URLopener.open,FancyURLopener.open}
    sink: {ssrf: 0|url|fullurl}
    source: reply
  - names: urllib.request.urlretrieve
    sink: {ssrf: 0|url, path-traversal: 1|filename}
    passes: []

  # A connection fixes the host, so the URL of each request is only a path.
  - {names: [http.client.HTTPConnection, urllib3.HTTPConnectionPool], sink: {ssrf: 0|host}, passes: []}
  - {names: "http.client.HTTPConnection.{request,putrequest,putheader}", passes: []}
  - {names: http.client.HTTPConnection.getresponse, source: reply}
  - {names: "urllib3.HTTPConnectionPool.{request,urlopen}", source: reply}
  - names: urllib3.connection_from_url
    sink: {ssrf: 0|url}
    passes: []
    returns: urllib3.HTTPConnectionPool
  - {names: xmlrpc.client.ServerProxy, sink: {ssrf: 0|uri}, passes: []}

  - {names: urllib3.PoolManager, passes: []}
  - names: [urllib3.request, "urllib3.PoolManager.{request,urlopen,request_encode_url,request_encode_body}"]
    sink: {ssrf: 1|url}
    source: reply
  - {names: urllib3.util.parse_url, op: parse-url}
  - names: urllib3.{PoolManager,HTTPConnectionPool,connection_from_url,util.create_urllib3_context}
    when: {cert_reqs: [CERT_NONE, NONE, ssl.CERT_NONE]}
    flag: unverified-tls
