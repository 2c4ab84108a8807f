# HTTPX.
version: 1

aliases:
  httpx.AsyncClient: httpx.Client

types:
  - {names: httpx.ScreenedClient, extends: httpx.Client}

calls:
  - {names: "httpx.{get,post,put,patch,delete,head,options}", sink: {ssrf: 0|url}, source: reply}
  - {names: "httpx.{request,stream}", sink: {ssrf: 1|url}, source: reply}

  # A URL that starts with a slash stays on the client's base URL. A whole one replaces it.
  - {names: httpx.Client, sink: {ssrf: base_url}, passes: []}
  - names: httpx.Client.{get,post,put,patch,delete,head,options}
    sink: {ssrf: 0|url}
    text: &not-a-path ^(?!/)
    source: reply
  - {names: "httpx.Client.{request,stream}", sink: {ssrf: 1|url}, text: *not-a-path, source: reply}
  # A transport of the project's own that asks what kind of address it has is there to refuse some.
  - {names: httpx.Client, when: {transport: [uses, is_private, is_global, is_loopback]}, returns: httpx.ScreenedClient}
  - names: httpx.ScreenedClient.{get,post,put,patch,delete,head,options}
    sink: {ssrf: 0|url}
    text: *not-a-path
    source: reply
    given: &screened the client's own transport, which looks at the address, must let it through
    seldom: true
  - {names: "httpx.ScreenedClient.{request,stream}", sink: {ssrf: 1|url}, text: *not-a-path, source: reply, given: *screened, seldom: true}
  - {names: [httpx.Request, httpx.Client.build_request], passes: [1|url]}
  - {names: httpx.Client.send, sink: {ssrf: 0|request}, text: *not-a-path, source: reply}
  - {names: httpx.URL, op: parse-url}

  - names: httpx.{get,post,put,patch,delete,head,options,request,stream,Client,{,Async}HTTPTransport}
    when: {verify: [false]}
    flag: unverified-tls
