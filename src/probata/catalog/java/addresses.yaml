# Builders of addresses: Spring's, JAX-RS's, Apache's and OkHttp's. Only a host, or a whole address, decides where one leads.
version: 1

aliases:
  org.springframework.web.{util.UriComponents,util.UriBuilder,servlet.support.ServletUriComponentsBuilder}: &spring org.springframework.web.util.UriComponentsBuilder
  org.apache.hc.core5.net.URIBuilder: &apache org.apache.http.client.utils.URIBuilder

calls:
  - {names: "org.springframework.web.util.UriComponentsBuilder.from{UriString,HttpUrl,Uri}", op: same, returns: *spring}
  - {names: "org.springframework.web.util.UriComponentsBuilder.{newInstance,fromCurrentRequest,fromCurrentRequestUri,fromCurrentContextPath}", passes: [], returns: *spring}
  - {names: org.springframework.web.util.UriComponentsBuilder.fromPath, op: same, returns: *spring}
  - {names: "javax.ws.rs.core.UriBuilder.from{Uri,Path}", op: same, returns: javax.ws.rs.core.UriBuilder}
  - {names: *apache, op: same, returns: *apache}
  - {names: "okhttp3.HttpUrl.{parse,get}", op: same, returns: okhttp3.HttpUrl}
  - {names: okhttp3.HttpUrl.newBuilder, op: same, returns: okhttp3.HttpUrl.Builder}
  - {names: okhttp3.HttpUrl.host, op: host}

  - names:
      - "{org.springframework.web.util.UriComponentsBuilder,javax.ws.rs.core.UriBuilder}.{host,uri}"
      - "{org.apache.http.client.utils.URIBuilder.setHost,okhttp3.HttpUrl.Builder.host}"
    op: rehost
    returns: self
  - names:
      - org.springframework.web.util.UriComponentsBuilder.{toUri,toUriString,toString}
      - "{javax.ws.rs.core.UriBuilder,org.apache.http.client.utils.URIBuilder,okhttp3.HttpUrl.Builder}.{build,toString}"
    op: same
  - names:
      - "{org.springframework.web.util.UriComponentsBuilder,javax.ws.rs.core.UriBuilder,okhttp3.HttpUrl.Builder}.{scheme,userInfo}"
      - org.apache.http.client.utils.URIBuilder.set{Scheme,UserInfo}
    op: same
    returns: self
  - names: "{org.springframework.web.util.UriComponentsBuilder,javax.ws.rs.core.UriBuilder,org.apache.http.client.utils.URIBuilder,okhttp3.HttpUrl.Builder}.<any>"
    op: extend-url
    returns: self
