# requests, and the libraries that copy its interface.
version: 1

aliases:
  "{requests.api,niquests,curl_cffi.requests}": requests
  "requests.{session,sessions.Session}": requests.Session
  "{requests_cache.CachedSession,requests_html.HTMLSession,cloudscraper.create_scraper}": requests.Session
  "requests_oauthlib.OAuth{1,2}Session": requests.Session
  requests.models: requests
  requests.packages.urllib3: urllib3

calls:
  - {names: requests.Session, passes: []}
  - names: "{requests,requests.Session}.{get,post,put,patch,delete,head,options}"
    sink: {ssrf: 0|url}
    source: reply
  - names: "{requests,requests.Session}.request"
    sink: {ssrf: 1|url}
    source: reply
  - {names: requests.Request, passes: [1|url]}
  - {names: requests.Session.prepare_request, passes: [0|request]}
  - {names: requests.Session.send, sink: {ssrf: 0|request}, source: reply}

  - names: ["requests{,.Session}.{get,post,put,patch,delete,head,options,request}", requests.Session.send]
    when: {verify: [false]}
    flag: unverified-tls
  - {names: requests.Session.verify=, when: {0: [false]}, flag: unverified-tls}
  - {names: requests.utils.requote_uri, op: same}
