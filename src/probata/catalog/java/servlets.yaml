# The Servlet API, under either of its names.
version: 1

aliases:
  jakarta: javax
  javax.servlet.{ServletRequest,http.HttpServletRequestWrapper}: &request javax.servlet.http.HttpServletRequest
  javax.servlet.{ServletResponse,http.HttpServletResponseWrapper}: &response javax.servlet.http.HttpServletResponse
  javax.servlet.{ServletOutputStream,jsp.JspWriter}: &body javax.servlet.ResponseBody

types:
  - {names: [*request, *response, javax.servlet.http.HttpSession], injected: true}
  # What has been set on a cookie that the program made.
  - {names: "javax.servlet.http.{New,Secure,HttpOnly}Cookie", extends: javax.servlet.http.Cookie, pristine: true}

entries:
  - id: servlet
    takes: [*request, *response]
    methods: &methods [doGet, doPost, doPut, doPatch, doDelete, service]
  - {id: unmapped-servlet, takes: [*request, *response], methods: *methods, mapped_elsewhere: true, bases: [javax.servlet.http.HttpServlet]}
  - {id: servlet-filter, takes: [*request, *response], methods: [doFilter, doFilterInternal], mapped_elsewhere: true, bases: [javax.servlet.Filter, org.springframework.web.filter.OncePerRequestFilter]}
  - {id: jsp, takes: [*request, *response, *body, javax.servlet.http.HttpSession, javax.servlet.ServletContext], mapped_elsewhere: true}

attributes:
  # What a page reads as `param`, `header` and `cookie`.
  - {names: "javax.servlet.jsp.Request.{param,header,cookie}", source: remote}

calls:
  # The front end writes a `web.xml` as calls of `Descriptor`, and gives a class's annotation the class.
  - {names: javax.servlet.Descriptor.map, route: {entry: servlet, path: 0, handler: -1}}
  - {names: javax.servlet.annotation.WebServlet, route: {entry: servlet, path: 0|value|urlPatterns, handler: annotated}}
  - {names: javax.servlet.jsp.Page, route: {entry: jsp}}
  - names: javax.servlet.http.HttpServletRequest.get{Parameter{,Values,Names,Map},Header{,s,Names},QueryString,PathInfo,Cookies,InputStream,Reader,RequestedSessionId}
    source: remote
  - {names: "javax.servlet.http.HttpServletRequest.getRequest{URI,URL}", source: remote, url_start: true, effect: {removes: '[\s"<>]', note: leaves it as encoded as the browser sent it}}
  - {names: javax.servlet.http.HttpServletRequest.getRequestURL, effect: {mark: starts, detail: [http], note: fixes only its scheme}}
  - {names: javax.servlet.http.HttpServletRequest.getQueryString, effect: {removes: '[\n\r]', note: leaves it as encoded as the browser sent it}}
  - {names: "javax.servlet.http.HttpServletRequest.getPart{,s}", passes: [], returns: javax.servlet.http.Part}
  - {names: "javax.servlet.http.Part.get{SubmittedFileName,InputStream,Header,ContentType}", source: remote}
  - {names: "org.apache.commons.fileupload.FileItem{,Stream}.{getName,getString,getInputStream,openStream}", source: remote}
  - {names: javax.servlet.http.Part.write, sink: {path-traversal: 0}}
  - {names: javax.servlet.http.HttpServletRequest.getSession, passes: [], returns: javax.servlet.http.HttpSession}
  - names: javax.servlet.http.HttpServletRequest.getRequestDispatcher
    sink: {path-traversal: 0}
    given: the application must hold a page or a file that it does not serve directly
  - {names: "javax.servlet.{http.HttpServletRequest,ServletContext}.getRequestDispatcher", op: record, operands: [0], returns: javax.servlet.RequestDispatcher}
  - {names: javax.servlet.http.HttpServletRequest.setAttribute, op: bind}
  - names: javax.servlet.RequestDispatcher.{forward,include}
    render: {dialect: jvm, name: self.0, context: [0], request: javax.servlet.jsp.Request}
    passes: []
  - {names: javax.servlet.ServletContext.getRealPath, passes: [0]}
  - {names: "javax.servlet.http.HttpSession.{setAttribute,putValue}", sink: {trust-boundary: "*"}}
  - {names: "javax.servlet.http.{HttpServletRequest,HttpServletResponse,HttpSession}.<any>", passes: []}

  - {names: ["javax.servlet.http.HttpServletResponse.get{Writer,OutputStream}"], passes: [], returns: *body}
  - {names: "java.io.{PrintWriter,PrintStream,OutputStreamWriter,BufferedWriter}", when: {0: [*body]}, returns: *body}
  - {names: "javax.servlet.ResponseBody.{print,println,write,append}", sink: {xss: 0}, passes: [], returns: *body}
  - {names: "javax.servlet.ResponseBody.{printf,format}", sink: {xss: "*"}, passes: [], returns: *body}
  - names: javax.servlet.http.HttpServletResponse.setContentType
    only:
      0: &data
        - '~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w'
        - org.springframework.http.MediaType.APPLICATION_JSON_VALUE
        - org.springframework.http.MediaType.APPLICATION_JSON_UTF8_VALUE
        - org.springframework.http.MediaType.APPLICATION_OCTET_STREAM_VALUE
        - org.springframework.http.MediaType.APPLICATION_PDF_VALUE
        - org.springframework.http.MediaType.TEXT_PLAIN_VALUE
        - javax.ws.rs.core.MediaType.APPLICATION_JSON
        - javax.ws.rs.core.MediaType.APPLICATION_OCTET_STREAM
        - javax.ws.rs.core.MediaType.TEXT_PLAIN
    then: &typed {mark: safe, detail: [xss], note: gives the response a type that is not markup}
  - names: &headers javax.servlet.http.HttpServletResponse.{set,add}Header
    only: {0: ["~(?i)^content-type$"], 1: *data}
    then: *typed
  - names: javax.servlet.http.HttpServletResponse.setContentType
    unless: {0: &known ["~/.", org.springframework.http.MediaType.TEXT_HTML_VALUE, javax.ws.rs.core.MediaType.TEXT_HTML]}
    then: &unknown {mark: conditional, detail: [xss], note: sets a content type that may not be HTML}
  - {names: *headers, only: {0: ["~(?i)^content-type$"]}, unless: {1: *known}, then: *unknown}
  - {names: *headers, only: {0: ["~(?i)^content-disposition$"], 1: ["~^attachment"]}, then: *typed}
  - {names: *headers, when: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - {names: *headers, sink: {header-injection: "*"}, given: the framework must be a version that lets line breaks into a header}
  - {names: javax.servlet.http.HttpServletResponse.sendRedirect, sink: {open-redirect: 0}}
  - {names: "javax.servlet.http.HttpServletResponse.encode{,Redirect}URL", passes: [0]}

  - {names: javax.servlet.http.Cookie, passes: [1]}
  - {names: javax.servlet.http.Cookie, unless: {1: ["", null]}, returns: javax.servlet.http.NewCookie}
  - {names: javax.servlet.http.Cookie.getName, op: changed}
  - {names: javax.servlet.http.Cookie.getValue, passes: [self]}
  - {names: javax.servlet.http.Cookie.setSecure, only: {0: [false]}, flag: cookie-without-secure}
  - {names: javax.servlet.http.Cookie.setHttpOnly, only: {0: [false]}, flag: cookie-without-httponly}
  - {names: javax.servlet.http.Cookie.setSecure, when: {self: [javax.servlet.http.NewCookie]}, becomes: javax.servlet.http.SecureCookie}
  - {names: javax.servlet.http.Cookie.setHttpOnly, when: {self: [javax.servlet.http.NewCookie]}, becomes: javax.servlet.http.HttpOnlyCookie}
  - {names: javax.servlet.http.Cookie.setSecure, when: {self: [javax.servlet.http.HttpOnlyCookie]}, becomes: javax.servlet.http.Cookie}
  - {names: javax.servlet.http.Cookie.setHttpOnly, when: {self: [javax.servlet.http.SecureCookie]}, becomes: javax.servlet.http.Cookie}
  - {names: javax.servlet.http.Cookie.setMaxAge, only: {0: [0]}, becomes: javax.servlet.http.Cookie}
  - names: javax.servlet.http.HttpServletResponse.addCookie
    only: {0: [javax.servlet.http.NewCookie, javax.servlet.http.HttpOnlyCookie]}
    flag: cookie-without-secure
  - names: javax.servlet.http.HttpServletResponse.addCookie
    only: {0: [javax.servlet.http.NewCookie, javax.servlet.http.SecureCookie]}
    flag: cookie-without-httponly
