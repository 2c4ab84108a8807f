# HTTP clients and addresses: reqwest, ureq, awc and url.
version: 1

aliases:
  reqwest.blocking: reqwest
  reqwest.Url: url.Url
  "{reqwest_middleware.ClientWithMiddleware,awc.Client,ureq.Agent}": reqwest.Client
  tokio.net: std.net

calls:
  - {names: ["reqwest.Client.{new,default}", reqwest.ClientBuilder.build], passes: [], returns: reqwest.Client}
  - {names: [reqwest.Client.builder, reqwest.ClientBuilder.new, reqwest.ClientBuilder.<any>], passes: [], returns: reqwest.ClientBuilder}
  - {names: "reqwest.ClientBuilder.{,tls_}danger_accept_invalid_{certs,hostnames}", passes: [], returns: reqwest.ClientBuilder}
  - {names: "{reqwest.ClientBuilder,*}.{,tls_}danger_accept_invalid_{certs,hostnames}", only: {0: [true]}, flag: unverified-tls}
  - {names: reqwest.get, sink: {ssrf: 0}, source: reply}
  - {names: "{reqwest.Client,ureq}.{get,post,put,patch,delete,head}", sink: {ssrf: 0}, passes: [], returns: &request reqwest.RequestBuilder}
  - {names: ["{reqwest.Client,ureq}.request", reqwest.Request.new], sink: {ssrf: 1}, passes: [], returns: *request}
  - {names: reqwest.RequestBuilder.<any>, passes: [], returns: *request}
  - {names: ["reqwest.RequestBuilder.{send,call}", reqwest.Client.execute], source: reply}
  - {names: [std.net.TcpStream.connect, tokio_tungstenite.connect_async], sink: {ssrf: 0}, passes: []}

  # The client resolves the name anew, and may then be told another address.
  - names: ["*.is_{loopback,private,global}", "*.{to_socket_addrs,socket_addrs}", std.net.lookup_host]
    then: {mark: conditional, detail: [ssrf], note: tests the address}

  - {names: "url.Url.{parse,from_str,try_from,parse_with_params}", op: same, returns: url.Url}
  - {names: url.Url.join, op: join-url, returns: url.Url}
  - {names: "url.Url.{host,host_str,domain}", op: host}
  - {names: "url.Url.{path,path_segments,query,query_pairs,fragment,scheme}", op: part}
  - {names: "url.Url.{set_path,set_query,set_fragment,query_pairs_mut,path_segments_mut,port,port_or_known_default}", passes: []}
