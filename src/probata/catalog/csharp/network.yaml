# Addresses, sockets and HTTP clients: System.Net, RestSharp and Flurl.
version: 1

aliases:
  System.Net.HttpWebRequest: System.Net.WebRequest
  System.Net.Http.SocketsHttpHandler: System.Net.Http.HttpClientHandler

attributes:
  - {names: "System.Uri.{Host,DnsSafeHost,IdnHost,Authority}", view: host}
  - {names: ["System.Uri.{AbsoluteUri,OriginalString}", System.UriBuilder.Uri], same: true}
  - {names: System.Net.Http.HttpResponseMessage.Content, type: System.Net.Http.HttpContent}
  - {names: System.Net.HttpListenerContext.Request, source: remote}
  - {names: System.Net.Http.HttpClientHandler.DangerousAcceptAnyServerCertificateValidator, constant: any certificate}

calls:
  - {names: [System.Uri, System.Uri.TryCreate<out>], when: {0: [System.Uri]}, op: join-url, operands: [0, 1]}
  - {names: [System.Uri, System.UriBuilder, System.Uri.TryCreate<out>], op: same, operands: [0]}
  - {names: [System.Uri, System.Uri.TryCreate<out>], returns: System.Uri}
  - {names: "System.Uri.{TryCreate,IsWellFormedUriString}", passes: []}

  - {names: ["{System.Net.Http.IHttpClientFactory,*}.CreateClient", System.Net.Http.HttpClient], passes: [], returns: System.Net.Http.HttpClient}
  - {names: "System.Net.Http.HttpClient.{Get,Post,Put,Patch,Delete}{,AsJson}Async", sink: {ssrf: 0|requestUri}, passes: [], returns: &reply System.Net.Http.HttpResponseMessage}
  - {names: "System.Net.Http.HttpClient.Get{String,ByteArray,Stream,FromJson}Async", sink: {ssrf: 0|requestUri}, source: reply}
  - {names: "System.Net.Http.HttpClient.Send{,Async}", passes: [], returns: *reply}
  - {names: System.Net.Http.HttpRequestMessage, sink: {ssrf: 1|requestUri}, passes: []}
  - {names: "System.Net.Http.{HttpRequestMessage.RequestUri,HttpClient.BaseAddress}=", sink: {ssrf: 0}}
  - {names: "System.Net.Http.HttpContent.Read{As{String,ByteArray,Stream},FromJson}Async", source: reply}
  - {names: "System.Net.Http.{HttpContent.ReadAs,HttpClient.Get}StringAsync", is_text: true}
  - {names: "System.Net.WebClient.{Download{String,Data},OpenRead}{,Async,TaskAsync}", sink: {ssrf: 0}, source: reply, is_text: true}
  - names: ["System.Net.WebClient.{DownloadFile,Upload{String,Data,File,Values}}{,Async,TaskAsync}", "System.Net.WebRequest.Create{,Http}"]
    sink: {ssrf: 0}
    passes: []
  - {names: "System.Net.WebClient.{Download,Upload}File{,Async,TaskAsync}", sink: {path-traversal: 1}}
  - {names: ["RestSharp.RestClient{,Options}", Flurl.Http.FlurlClient, System.Net.WebSockets.ClientWebSocket.ConnectAsync], sink: {ssrf: 0}, passes: []}

  - {names: ["System.Net.Sockets.TcpClient{,.Connect,.ConnectAsync}"], sink: {ssrf: 0}, passes: []}
  - {names: "System.Net.Sockets.TcpListener.AcceptTcpClient{,Async}", passes: [], returns: System.Net.Sockets.TcpClient}
  - {names: System.Net.Sockets.TcpClient.GetStream, source: remote}
  - {names: "System.Net.{Sockets.Socket.Receive{,Async},WebSockets.WebSocket.ReceiveAsync}", source: remote, fills: 0}

  - {names: &validators "*.{ServerCertificateCustomValidationCallback,ServerCertificateValidationCallback,RemoteCertificateValidationCallback}=", when: {0: [agrees]}, flag: unverified-tls}
  - {names: *validators, when: {0: [any certificate]}, flag: unverified-tls}
