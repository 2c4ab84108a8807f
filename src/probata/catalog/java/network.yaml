# Sockets, addresses and HTTP clients.
version: 1

aliases:
  "{java.net.HttpURLConnection,javax.net.ssl.HttpsURLConnection}": java.net.URLConnection
  org.apache.hc.client5.http.classic.methods: org.apache.http.client.methods
  org.springframework.web.client.RestOperations: org.springframework.web.client.RestTemplate

calls:
  - {names: java.net.ServerSocket.accept, passes: [], returns: java.net.Socket}
  - {names: java.net.Socket, sink: {ssrf: 0}, passes: []}
  - {names: java.net.Socket.getInputStream, source: remote}

  - {names: "java.net.{URL,URI}", when: {1: [absent]}, op: same}
  - {names: "java.net.{URL,URI}", passes: ["*"]}
  - {names: "io.mola.galimatias.URL.{parse,toJavaURL,toJavaURI}", op: same, returns: io.mola.galimatias.URL}
  - {names: io.mola.galimatias.URL.toJavaURL, returns: java.net.URL}
  - {names: "java.net.{URI.create,URI.toURL,URL.toURI,URL.toExternalForm,URI.normalize}", op: same}
  - {names: java.net.URI.resolve, op: join-url}
  - {names: "java.net.{URL,URI.toURL}", returns: java.net.URL}
  - {names: "java.net.{URI,URI.create,URI.resolve,URI.normalize,URL.toURI}", returns: java.net.URI}
  - {names: "java.net.{URL,URI}.getHost", op: host}
  - {names: "java.net.{URL,URI}.get{Path,Query,File,Scheme,Protocol}", op: part}
  - {names: java.net.URL.openConnection, sink: {ssrf: self}, passes: [], returns: java.net.URLConnection}
  - {names: "java.net.URL.{openStream,getContent}", sink: {ssrf: self}, source: reply, is_text: true}
  - {names: "java.net.URLConnection.get{InputStream,Content,HeaderField}", source: reply, is_text: true}

  - {names: "java.net.http.HttpRequest.{newBuilder,uri}", sink: {ssrf: 0}}
  - {names: "java.net.http.HttpRequest.{newBuilder,uri,header,timeout,GET,POST,PUT,DELETE}", passes: [], returns: java.net.http.HttpRequest}
  - {names: java.net.http.HttpResponse.body, source: reply, is_text: true}
  - {names: ["org.apache.http.client.methods.Http{Get,Post,Put,Patch,Delete,Head}", org.jsoup.Jsoup.connect], sink: {ssrf: 0}, passes: []}
  - {names: org.apache.http.util.EntityUtils.toString, source: reply, is_text: true}
  - {names: okhttp3.Request.Builder.url, sink: {ssrf: 0}}
  - {names: "okhttp3.Request.Builder.{url,header,addHeader,get,post,put}", passes: [], returns: self}
  - names: org.springframework.web.client.RestTemplate.{{get,post}For{Object,Entity},patchForObject,exchange,execute,put,delete}
    sink: {ssrf: 0}
    source: reply
  - {names: "org.springframework.web.{reactive.function.client.WebClient,client.RestClient}.create", sink: {ssrf: 0}, passes: [], returns: org.springframework.web.client.RestClient}
  - {names: "org.springframework.web.{reactive.function.client.WebClient,client.RestClient}.{get,post,put,patch,delete}", returns: org.springframework.web.client.RestClient}
  - {names: [org.springframework.web.client.RestClient.uri, javax.ws.rs.client.Client.target], sink: {ssrf: 0}, passes: []}
  - names:
      - jodd.{io.NetUtil.download{Bytes,String,File},http.HttpRequest.{get,post,put,delete}}
      - cn.hutool.http.{HttpUtil.{get,post,createGet,createPost,download,downloadFile,downloadBytes,downloadString},HttpRequest.{get,post,put,delete,of}}
      - kong.{unirest,unirest.core}.Unirest.{get,post,put,patch,delete}
      - org.apache.http.client.fluent.Request.{Get,Post,Put,Delete}
      - org.apache.commons.{httpclient.methods.{Get,Post}Method,io.FileUtils.copyURLToFile}
    sink: {ssrf: 0}
    passes: []
  - {names: ["org.apache.commons.io.IOUtils.{toString,toByteArray,copy}", javax.imageio.ImageIO.read], only: {0: [java.net.URL, java.net.URI]}, sink: {ssrf: 0}}
