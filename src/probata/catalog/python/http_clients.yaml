# Libraries that send HTTP requests.
version: 1

aliases:
  "{urllib2,six.moves.urllib.request}": urllib.request
  urllib.urlopen: urllib.request.urlopen
  "requests.{session,sessions.Session}": requests.Session

calls:
  - names: &verbs "{requests,requests.Session}.{get,post,put,patch,delete,head,options}"
    sink: {ssrf: 0|url}
    source: reply
  - names: *verbs
    when: {verify: [false]}
    flag: unverified-tls
  - names: urllib.request.urlopen
    sink: {ssrf: 0|url}
    source: reply
  - {names: urllib.request.Request, passes: [0|url]}
