# HTTP clients, and the settings of TLS.
version: 1

aliases:
  "{node-fetch,cross-fetch,isomorphic-fetch,undici.fetch}": builtins.fetch
  "{request-promise,request-promise-native}": request
  axios.AxiosInstance: axios

calls:
  - names:
      - builtins.fetch
      - "{axios,got,ky,request,needle,superagent}.{get,post,put,patch,delete,head}"
      - "{got,got.stream,ky,undici.request}"
    sink: {ssrf: 0}
    source: reply
  - {names: builtins.fetch, returns: builtins.FetchReply}
  - {names: "builtins.FetchReply.{json,text}", op: changed}
  # The text at a fixed path of the page's own server is markup that the server made. Its JSON is still stored data.
  - {names: builtins.fetch, when: {0: [constant]}, only: {0: ['~^/[^/\\]']}, returns: builtins.OwnReply}
  - {names: builtins.fetch, only: {0: ['~^/[^/\\][^?]*\?']}, returns: builtins.OwnReply}
  - {names: builtins.OwnReply.json, op: changed}
  - {names: builtins.OwnReply.text, passes: []}
  # These take an address, or options that hold one.
  - {names: &either [axios, axios.request, request, "http.{get,request}"], sink: {ssrf: 0}, shape: body, source: reply}
  - {names: *either, when: {0.url: [given]}, sink: {ssrf: 0.url}}
  - {names: *either, when: {0.uri: [given]}, sink: {ssrf: 0.uri}}
  - {names: &connects ["http.{get,request}", "{net,tls}.{connect,createConnection}"], when: {0.host: [given]}, sink: {ssrf: 0.host}}
  - {names: *connects, when: {0.hostname: [given]}, sink: {ssrf: 0.hostname}}
  - {names: axios.create, when: {0.baseURL: [given]}, sink: {ssrf: 0.baseURL}}
  - {names: axios.create, passes: [], returns: axios}
  - {names: axios.(), sink: {ssrf: 0}, shape: body, source: reply}
  - {names: "*.goto", imports: puppeteer, sink: {ssrf: 0}, passes: []}
  - {names: "*.goto", imports: puppeteer-core, sink: {ssrf: 0}, passes: []}
  - {names: "*.goto", imports: playwright-core, sink: {ssrf: 0}, passes: []}
  - {names: "*.goto", imports: playwright, sink: {ssrf: 0}, passes: []}

  - names: &secured ["http.{Agent,get,request}", tls.connect, request, "request.{get,post,defaults}"]
    when: {0.rejectUnauthorized: [false]}
    flag: unverified-tls
  - {names: ["http.{get,request}", "ws{,.WebSocket}"], when: {1.rejectUnauthorized: [false]}, flag: unverified-tls}
  - {names: tls.connect, when: {2.rejectUnauthorized: [false]}, flag: unverified-tls}
  - {names: *secured, when: {0.strictSSL: [false]}, flag: unverified-tls}
  - {names: process.Environment.NODE_TLS_REJECT_UNAUTHORIZED=, when: {0: ["0", 0]}, flag: unverified-tls}
  - names: &contexts ["http.{Agent,request,createServer}", "tls.{connect,createServer,createSecureContext}"]
    when: {0.minVersion: [TLSv1, TLSv1.1]}
    flag: weak-tls-version
  - {names: *contexts, when: {0.secureProtocol: ["~^(SSLv[23]|TLSv1(_1)?)_([a-z]+_)?method$"]}, flag: weak-tls-version}
