# aiohttp's client.
version: 1

aliases:
  "aiohttp.{client,connector}": aiohttp

calls:
  # A URL that starts with a slash stays on the session's base URL.
  - {names: aiohttp.ClientSession, sink: {ssrf: 0|base_url}, passes: []}
  - names: aiohttp.ClientSession.{get,post,put,patch,delete,head,options,ws_connect}
    sink: {ssrf: 0|url}
    text: &not-a-path ^(?!/)
    source: reply
  - {names: "{aiohttp,aiohttp.ClientSession}.request", sink: {ssrf: 1|url}, text: *not-a-path, source: reply}
  - {names: yarl.URL, op: parse-url}

  - names:
      - aiohttp.TCPConnector
      - aiohttp.ClientSession.{get,post,put,patch,delete,head,options,request,ws_connect}
    when: {ssl|verify_ssl: [false]}
    flag: unverified-tls
