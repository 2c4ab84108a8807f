# Smaller HTTP and WebSocket clients.
version: 1

aliases:
  "websockets.{client,asyncio.client,sync.client,legacy.client}": websockets
  "tornado.httpclient.AsyncHTTPClient": tornado.httpclient.HTTPClient

types:
  - {names: pycurl.UnverifiedCurl, extends: pycurl.Curl}

attributes:  # A handle repeats the module's constants.
  - {names: pycurl.Curl.URL, type: pycurl.URL}
  - {names: pycurl.Curl.SSL_VERIFYPEER, type: pycurl.SSL_VERIFYPEER}
  - {names: pycurl.Curl.SSL_VERIFYHOST, type: pycurl.SSL_VERIFYHOST}

calls:
  # httplib2.
  - {names: httplib2.Http, passes: []}
  - {names: httplib2.Http, when: {disable_ssl_certificate_validation: [true]}, flag: unverified-tls}
  - {names: httplib2.Http.request, sink: {ssrf: 0|uri}, source: reply}

  # PycURL.
  - {names: pycurl.Curl.setopt, when: {0: [pycurl.URL]}, sink: {ssrf: 1}, passes: []}
  - names: pycurl.Curl.setopt
    when: {0: [pycurl.SSL_VERIFYPEER, pycurl.SSL_VERIFYHOST], 1: [false]}
    flag: unverified-tls
    becomes: pycurl.UnverifiedCurl
  - {names: pycurl.UnverifiedCurl.setopt, when: {0: [pycurl.URL]}, sink: {ssrf: 1}, passes: []}

  # Tornado.
  - {names: tornado.httpclient.HTTPRequest, passes: [0|url]}
  - names: [tornado.httpclient.HTTPClient.fetch, tornado.websocket.websocket_connect]
    sink: {ssrf: 0|request|url}
    source: reply
  - names: tornado.httpclient.{HTTPRequest,HTTPClient.fetch}
    when: {validate_cert: [false]}
    flag: unverified-tls

  # websockets and websocket-client.
  - names: [websockets.connect, "websocket.{create_connection,WebSocketApp,WebSocket.connect}"]
    sink: {ssrf: 0|uri|url}
    source: reply
  - names: websocket.{create_connection,WebSocket,WebSocketApp.run_forever}
    when: {sslopt.cert_reqs: [ssl.CERT_NONE]}
    flag: unverified-tls

  # Clients of services.
  - names: ["boto3.{client,resource}", "boto3.{,session.}Session.{client,resource}"]
    sink: {ssrf: endpoint_url}
    passes: []
  - names: ["boto3.{client,resource}", "boto3.{,session.}Session.{client,resource}"]
    when: {verify: [false]}
    flag: unverified-tls
  - names: ["elasticsearch.{,Async}Elasticsearch", "opensearchpy.{,Async}OpenSearch"]
    when: {verify_certs: [false]}
    flag: unverified-tls
