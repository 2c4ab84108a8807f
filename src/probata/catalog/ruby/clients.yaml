# Net::HTTP, OpenURI, Faraday, HTTParty, RestClient, HTTP.rb, Excon, Typhoeus, Down, sockets, LDAP and SSH.
version: 1

aliases:
  Net.HTTP.Persistent: Net.HTTP

calls:
  - names:
      - Net.HTTP.{get,get_response,get_print,post,post_form,put}
      - "{URI.open,OpenURI.open_uri}"
      - "{Faraday,HTTParty,RestClient,HTTP,HTTPX,Excon,Typhoeus}.{get,post,put,patch,delete,head}"
      - Down.{download,open}
    sink: {ssrf: 0}
    source: reply
  - {names: "RestClient.Request{,.execute}", sink: {ssrf: url}, source: reply}
  - {names: "Net.HTTP{,.start}", sink: {ssrf: 0}, passes: [], returns: Net.HTTP.Connection}
  - {names: "Net.HTTP.Connection.{request,get,post,put,patch,delete,head,request_get,request_post}", source: reply}
  - {names: "Net.HTTP.{Get,Post,Put,Patch,Delete,Head}", passes: []}
  - {names: [Faraday, Excon, RestClient.Resource], sink: {ssrf: 0|url}, passes: [], returns: Faraday.Connection}
  - {names: "Faraday.Connection.{get,post,put,patch,delete,head}", sink: {ssrf: 0}, text: '^(https?:|$)', source: reply}
  - {names: "HTTP.{headers,timeout,follow,auth,basic_auth,accept,via}", passes: [], returns: HTTP}
  - {names: ["{TCPSocket,Socket.tcp}{,.open}", Typhoeus.Request], sink: {ssrf: 0}, passes: []}
  - {names: ["Resolv.getaddress{,es}", IPSocket.getaddress], passes: [0], effect: {admits: '[\w.:]', note: admits only an address}}

  - {names: "*.verify_mode=", only: {0: &none [OpenSSL.SSL.VERIFY_NONE]}, flag: unverified-tls}
  - {names: [Net.HTTP.start, URI.open, Kernel.open], only: {verify_mode|ssl_verify_mode: *none}, flag: unverified-tls}
  - {names: Faraday, only: {ssl.verify: [false]}, flag: unverified-tls}
  - names: ["{HTTParty,Typhoeus,Excon}.{get,post,put,patch,delete,head}", "RestClient.{Resource,Request,Request.execute}", Excon]
    only: {verify|verify_ssl|ssl_verifypeer|ssl_verify_peer: [false, OpenSSL.SSL.VERIFY_NONE]}
    flag: unverified-tls
  - {names: "*.{ssl_version,max_version}=", only: {0: ['~^(SSLv[23]|TLSv?1(_1)?)(_client|_server)?$']}, flag: weak-tls-version}
  - {names: "Net.{SSH,SFTP,SCP}.start", only: {verify_host_key|paranoid: [false, never]}, flag: unverified-host-key}

  - {names: "Net.LDAP.Filter.{construct,from_rfc2254,from_rfc4515}", sink: {ldap-injection: 0}, passes: []}
  - {names: "Net.LDAP.{search,bind_as}", sink: {ldap-injection: filter}, source: reply}
  - {names: "Net.LDAP.Filter.{eq,ne,ge,le,equals,begins,ends,contains}", passes: []}
  - {names: Net.LDAP.Filter.escape, op: changed, effect: {escapes: '[\x00()*\\]', spelled: codes, note: escapes it for an LDAP filter}}
