# Gin.
version: 1

aliases:
  github.com/gin-gonic/gin: gin
  "gin.{Engine,IRouter,IRoutes}": gin.RouterGroup
  gin.ResponseWriter: net/http.ResponseWriter

attributes:
  - {names: gin.Context.Request, type: net/http.Request}
  - {names: gin.Context.Writer, type: net/http.ResponseWriter}
  - {names: gin.Context.Params, source: remote}

entries:
  - {id: gin, takes: [gin.Context], unwraps: true, subtree: ":"}

calls:
  - {names: ["gin.{New,Default}", "gin.RouterGroup.{Group,Use}"], passes: [], returns: gin.RouterGroup}
  - {names: "gin.RouterGroup.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", route: {entry: gin, path: 0, handler: -1}}
  - {names: "gin.RouterGroup.{Handle,Match}", route: {entry: gin, path: 1, handler: -1}}
  - {names: gin.HandlerFunc, op: itself}

  - names:
      - gin.Context.{Param,GetHeader,Cookie,GetRawData,MultipartForm,DefaultQuery,DefaultPostForm}
      - gin.Context.{,Get}{Query,PostForm}{,Array,Map}
    source: remote
  - {names: gin.Context.FormFile, source: remote, returns: mime/multipart.FileHeader}
  - names: gin.Context.{{,Should}Bind{,JSON,XML,YAML,TOML,Query,Uri,Header,With},MustBindWith,ShouldBindBodyWith{,JSON}}
    source: remote
    decodes: 0
  - {names: "gin.Context.{Get,MustGet,GetString,Value,Set,Error,String,JSON,HTML}", passes: []}
  - {names: gin.Context.Copy, passes: [], returns: self}

  - {names: gin.Context.Data, when: {1: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}, sink: {xss: 2}, shape: body}
  - {names: gin.Context.Redirect, sink: {open-redirect: 1}}
  - {names: "gin.Context.File{,Attachment}", sink: {path-traversal: 0}}
  - {names: gin.Context.SaveUploadedFile, sink: {path-traversal: 1}, passes: []}
  - {names: gin.Context.SaveUploadedFile, sink: {unrestricted-upload: 1}, input: \.Filename$}
  - {names: gin.Context.SetCookie, only: {5: [false]}, unless: {1: [""], 2: ["<0"]}, flag: cookie-without-secure}
  - {names: gin.Context.SetCookie, only: {6: [false]}, unless: {1: [""], 2: ["<0"]}, flag: cookie-without-httponly}
