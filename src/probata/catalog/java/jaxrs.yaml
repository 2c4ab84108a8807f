# JAX-RS, and WebSocket endpoints.
version: 1

types:
  - {names: javax.ws.rs.core.MediaType}
  - {names: ["javax.ws.rs.{core.Context,container.Suspended}", javax.websocket.Session, io.dropwizard.auth.Auth], injected: true}

entries:
  - {id: jaxrs, rest: remote, validated: true}
  - {id: jaxrs-html, rest: remote, validated: true, responds: xss}

calls:
  - names: &verbs javax.ws.rs.{GET,POST,PUT,PATCH,DELETE}
    when: {Produces: ["~(?i)html|svg", javax.ws.rs.core.MediaType.TEXT_HTML, javax.ws.rs.core.MediaType.APPLICATION_XHTML_XML, javax.ws.rs.core.MediaType.APPLICATION_SVG_XML]}
    route: {entry: jaxrs-html}
  - {names: *verbs, route: {entry: jaxrs}}
  - {names: javax.websocket.OnMessage, route: {entry: jaxrs}}
  - names:
      - javax.ws.rs.core.UriInfo.get{Query,Path}Parameters
      - javax.ws.rs.core.HttpHeaders.get{HeaderString,RequestHeader,RequestHeaders,Cookies}
      - javax.ws.rs.container.ContainerRequestContext.get{HeaderString,Headers,Cookies,EntityStream}
    source: remote
  - {names: "javax.ws.rs.core.Response.{ok,status,entity,type,header}", returns: javax.ws.rs.core.Response}
  - {names: "javax.ws.rs.core.Response.{ok,entity}", passes: [0]}
  - {names: "javax.ws.rs.core.Response.{type,header,build}", passes: [self]}
  - {names: "javax.ws.rs.core.Response.{seeOther,temporaryRedirect}", sink: {open-redirect: 0}, passes: []}
