# net/http, as a server, with net/url and the routers that keep its handlers.
version: 1

aliases:
  "github.com/go-chi/chi{,/v5}": chi
  chi.Mux: chi.Router
  github.com/go-chi/render: chi/render
  github.com/gorilla/mux: mux
  github.com/gorilla/schema: schema
  "github.com/{gorilla/websocket,coder/websocket}": websocket
  github.com/julienschmidt/httprouter: httprouter

types:
  - {names: net/http.RequestURL, extends: net/url.URL}

attributes:
  - {names: net/http.Request.URL, source: remote, type: net/http.RequestURL}
  - {names: net/http.RequestURL.Path, source: remote, url_path: true}
  - names: net/http.RequestURL.Host
    view: host
    effect: {mark: conditional, note: is empty unless the client addresses the server as a proxy}
  - {names: "net/http.Request.{Form,PostForm}", source: remote, type: net/url.Values}
  - {names: "net/http.Request.{Header,Trailer}", source: remote, type: net/http.Header}
  - {names: "net/http.Request.{Body,MultipartForm}", source: remote}
  - names: net/http.Request.Host
    source: remote
    effect: {mark: safe, detail: [open-redirect, log-injection, xss], note: is the address by which the browser reached this server}
  - {names: net/http.Request.RequestURI, source: remote, url_start: true, effect: &one-line {removes: '[\n\r]', note: is the address as it was sent on one line}}
  - {names: net/url.URL.Host, view: host}
  - names: mime/multipart.FileHeader.Filename
    effect: {removes: '[/]', note: keeps only the last part of the path}

entries:
  - {id: net/http, takes: [net/http.ResponseWriter, net/http.Request], methods: [ServeHTTP], unwraps: true, subtree: /$}
  - {id: router, takes: [net/http.ResponseWriter, net/http.Request], methods: [ServeHTTP], unwraps: true, subtree: ":"}

calls:
  # Routes.
  - {names: net/http.NewServeMux, returns: net/http.ServeMux}
  - {names: "net/http.{,ServeMux.}Handle{,Func}", route: {entry: net/http, path: 0, handler: 1}}
  - {names: "net/http.{HandlerFunc,TimeoutHandler,MaxBytesHandler}", op: itself}
  - {names: net/http.StripPrefix, op: last}
  - {names: ["chi.New{Router,Mux}", "chi.Router.{With,Group,Route}"], returns: chi.Router}
  - {names: chi.Router.Group, callback: {function: 0, arguments: self}}
  - {names: chi.Router.Route, callback: {function: 1, arguments: self}}
  - {names: "chi.Router.{Get,Post,Put,Patch,Delete,Head,Options,Handle,HandleFunc}", route: {entry: router, path: 0, handler: 1}}
  - {names: "chi.Router.Method{,Func}", route: {entry: router, path: 1, handler: 2}}
  - {names: [mux.NewRouter, "mux.Router.{PathPrefix,Subrouter,StrictSlash,Host,NewRoute}"], returns: mux.Router}
  - {names: "mux.Router.Handle{,Func}", route: {entry: router, path: 0, handler: 1}}
  - {names: httprouter.New, returns: httprouter.Router}
  - {names: "httprouter.Router.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", route: {entry: router, path: 0, handler: 1}}

  # Requests.
  - {names: "net/http.Request.{FormValue,PostFormValue,PathValue,Cookie,Cookies,Referer,UserAgent}", source: remote}
  - {names: [net/http.Request.MultipartReader, httprouter.Params.ByName, "websocket.Conn.{Read,NextReader}"], source: remote}
  - {names: [net/http.Request.BasicAuth, websocket.Conn.ReadMessage], source: remote, results: 2}
  - {names: net/http.Request.FormFile, source: remote, results: 2, returns: mime/multipart.FileHeader}
  - {names: ["chi.URLParam{,FromCtx}"], source: remote, key: 1}
  - {names: mux.Vars, source: remote}
  - {names: "net/http.RequestURL.{String,RequestURI,EscapedPath}", source: remote, url_start: true, effect: *one-line}
  - {names: net/http.RequestURL.Query, source: remote, returns: net/url.Values}
  - {names: net/http.Request.Context, passes: []}
  - {names: "net/http.Request.{WithContext,Clone}", passes: [], returns: self}
  - {names: net/http.MaxBytesReader, op: same, operands: [1]}
  - {names: "{net/http.Header,net/url.Values}.{Get,Values}", op: get}
  - {names: "net/url.Values.{Set,Add}", op: set}
  - {names: net/url.Values.Has, passes: []}
  - {names: [chi/render.Bind, "chi/render.Decode{,JSON,Form,XML}"], source: remote, decodes: 1}
  - {names: schema.NewDecoder, returns: schema.Decoder}
  - {names: schema.Decoder.Decode, op: same, operands: [1], decodes: 0}
  - {names: [websocket.Upgrader.Upgrade, websocket.Accept], passes: [], returns: websocket.Conn}
  - {names: websocket.Conn.ReadJSON, source: remote, decodes: 0}

  # Responses. With no content type, one is guessed from how the body starts.
  - {names: net/http.ResponseWriter.Header, returns: net/http.ResponseHeader}
  - {names: "net/http.ResponseWriter.Write{,String}", sink: {xss: 0}, shape: body, text: '^([\s\x00\x01]*<|\s*$)', passes: []}
  - names: net/http.ResponseWriter.Write{,String}
    sink: {xss: 0}
    shape: body
    text: '^(?![\s\x00\x01]*<|\s*($|[{\[]))'
    given: the response must be declared as HTML, or start as HTML does
  - {names: chi/render.HTML, sink: {xss: 2}, shape: body}
  - names: &set-header ["net/http.ResponseHeader.{Set,Add}", gin.Context.Header]
    only: {0: ["~(?i)^content-type$"], 1: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: *set-header, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - names: *set-header
    only: {0: ["~(?i)^access-control-allow-origin$"]}
    sink: {permissive-cors: 1}
    given: the response must also allow credentials
  - {names: [net/http.Error, net/http.NotFound, net/http.ResponseWriter.WriteHeader], passes: []}
  - {names: net/http.Redirect, sink: {open-redirect: 2}, passes: []}
  - {names: net/http.RedirectHandler, sink: {open-redirect: 0}}
  # It refuses `..` in the request's own path, and nowhere else.
  - {names: net/http.ServeFile, sink: {path-traversal: 2}, input: '^(?!net/http\.RequestURL\.Path)', passes: []}
  - {names: net/http.Dir, sink: {path-traversal: 0}, passes: []}
  - {names: net/http.Cookie, op: object}
  - {names: net/http.SetCookie, only: {1.Secure: [false, absent]}, unless: {1.Value: ["", absent], 1.MaxAge: ["<0"]}, flag: cookie-without-secure}
  - {names: net/http.SetCookie, only: {1.HttpOnly: [false, absent]}, unless: {1.Value: ["", absent], 1.MaxAge: ["<0"]}, flag: cookie-without-httponly}

  # Addresses. Only the host of one that is built in parts says where it leads.
  - {names: "net/url.Parse{,RequestURI}", op: same, returns: net/url.URL}
  - {names: net/url.URL, passes: [Host, Opaque]}
  - {names: "net/url.URL.{Path,RawPath,RawQuery,Fragment}=", passes: []}
  - {names: net/url.URL.String, op: same}
  - {names: net/url.URL.JoinPath, op: descend, returns: net/url.URL}
  - {names: "net/url.URL.{ResolveReference,Parse}", op: join-url, returns: net/url.URL}
  - {names: net/url.URL.Hostname, op: host}
  - {names: [net/url.URL.Query, net/url.ParseQuery], op: same, returns: net/url.Values}
  - {names: net/url.URL.IsAbs, guard: {mark: weak, arg: self, holds: if-false, note: "lets through an address that starts with `//`"}}
  - {names: net/url.JoinPath, op: descend}
