# Echo.
version: 1

aliases:
  "github.com/labstack/echo{,/v4,/v5}": echo
  "github.com/labstack/echo{,/v4,/v5}/middleware": echo/middleware
  echo.Echo: echo.Group

attributes:
  - {names: echo.Response.Writer, type: net/http.ResponseWriter}
  - {names: echo.HeaderContentType, constant: Content-Type}
  - {names: echo.HeaderLocation, constant: Location}
  - {names: "echo.MIMEApplicationJSON{,CharsetUTF8}", constant: application/json}
  - {names: "echo.MIMETextPlain{,CharsetUTF8}", constant: text/plain}
  - {names: "echo.MIMETextHTML{,CharsetUTF8}", constant: text/html}
  - {names: echo.MIMEOctetStream, constant: application/octet-stream}

types:
  - {names: echo.Response, extends: net/http.ResponseWriter}

entries:
  - {id: echo, takes: [echo.Context], unwraps: true, subtree: ":"}

calls:
  - {names: [echo.New, "echo.Group.{Group,Host}"], passes: [], returns: echo.Group}
  - {names: "echo.Group.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", route: {entry: echo, path: 0, handler: 1}}
  - {names: "echo.Group.{Add,Match}", route: {entry: echo, path: 1, handler: 2}}
  - {names: echo.HandlerFunc, op: itself}

  - {names: echo.Context.Request, passes: [], returns: net/http.Request}
  - {names: echo.Context.Response, passes: [], returns: echo.Response}
  - {names: "echo.Context.{Param,ParamValues,QueryParam,QueryString,FormValue,Cookie,Cookies,MultipartForm}", source: remote}
  - {names: "echo.Context.{QueryParams,FormParams,FormValues}", source: remote, returns: net/url.Values}
  - {names: echo.Context.FormFile, source: remote, returns: mime/multipart.FileHeader}
  - {names: echo.Context.Bind, source: remote, decodes: 0}
  - {names: ["echo.Context.{Get,Set,String,JSON,XML,Render,NoContent}", echo.NewHTTPError], passes: []}

  - {names: "echo.Context.HTML{,Blob}", sink: {xss: 1}, shape: body, passes: []}
  - {names: "echo.Context.{Blob,Stream}", when: {1: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}, sink: {xss: 2}, shape: body}
  - {names: echo.Context.Redirect, sink: {open-redirect: 1}, passes: []}
  - {names: "echo.Context.{File,Attachment,Inline}", sink: {path-traversal: 0}, passes: []}
  - {names: echo.Context.SetCookie, only: {0.Secure: [false, absent]}, unless: {0.Value: ["", absent], 0.MaxAge: ["<0"]}, flag: cookie-without-secure}
  - {names: echo.Context.SetCookie, only: {0.HttpOnly: [false, absent]}, unless: {0.Value: ["", absent], 0.MaxAge: ["<0"]}, flag: cookie-without-httponly}
  - {names: echo/middleware.CORSConfig, when: {UnsafeWildcardOriginWithAllowCredentials: [true], AllowCredentials: [true]}, flag: permissive-cors}
