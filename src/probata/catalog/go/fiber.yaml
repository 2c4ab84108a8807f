# Fiber 2 and 3.
version: 1

aliases:
  "github.com/gofiber/fiber{,/v2,/v3}": fiber
  "github.com/gofiber/fiber/{v2,v3}/middleware/cors": fiber/cors
  "github.com/gofiber/fiber/{v2,v3}/middleware/csrf": fiber/csrf
  "github.com/gofiber/fiber/{v2,v3}/middleware/proxy": fiber/proxy
  "fiber.{App,Group}": fiber.Router

types:
  # One whose response has been declared as markup. Any other sends text as plain text.
  - {names: fiber.PageCtx, extends: fiber.Ctx}

attributes:
  - {names: fiber.HeaderContentType, constant: Content-Type}
  - {names: fiber.HeaderLocation, constant: Location}
  - {names: fiber.HeaderAccessControlAllowOrigin, constant: Access-Control-Allow-Origin}
  - {names: "fiber.MIMETextHTML{,CharsetUTF8}", constant: text/html}

entries:
  - {id: fiber, takes: [fiber.Ctx], unwraps: true, subtree: ":"}

guards:
  - {names: ["{jwtware,basicauth,keyauth}.New"], demands: login}

calls:
  - {names: [fiber.New, "fiber.Router.{Group,Use,Name}"], passes: [], returns: fiber.Router}
  - {names: fiber.Router.Route, callback: {function: 1, arguments: self}}
  - {names: "fiber.Router.{Get,Post,Put,Patch,Delete,Head,Options,All}", route: {entry: fiber, path: 0, handler: -1}}
  - {names: fiber.Router.Add, route: {entry: fiber, path: 1, handler: -1}}
  - {names: fiber.Handler, op: itself}

  - {names: "fiber.Ctx.{Params,AllParams,Query,Queries,FormValue,Cookies,Get,GetReqHeaders,Body,BodyRaw,MultipartForm}", source: remote}
  - {names: "fiber.{Params,Query,GetReqHeader}", source: remote, key: 1}
  - {names: "fiber.Ctx.{Path,OriginalURL}", source: remote, url_start: true}
  - {names: fiber.Ctx.FormFile, source: remote, returns: mime/multipart.FileHeader}
  - {names: ["fiber.Ctx.{Body,Query,Params,ReqHeader,Cookie}Parser", "fiber.Bind.{All,Body,JSON,XML,CBOR,Form,Query,URI,Header,Cookie}"], source: remote, decodes: 0}
  - {names: [fiber.Ctx.Bind, "fiber.Bind.With{,out}AutoHandling"], passes: [], returns: fiber.Bind}
  - {names: ["fiber.Ctx.{Locals,Context,UserContext,JSON,XML,Render,SendStatus,Next,ParamsInt,QueryInt,QueryBool,QueryFloat}", fiber.NewError], passes: []}
  - {names: "fiber.Ctx.{Status,Type}", passes: [], returns: self}

  - {names: fiber.Ctx.Type, when: {0: [&markup '~(?i)html?\b|svg|xsl|\bxml\b']}, becomes: fiber.PageCtx, returns: fiber.PageCtx}
  - {names: fiber.Ctx.Set, only: {0: ["~(?i)^content-type$"]}, when: {1: [*markup]}, becomes: fiber.PageCtx}
  - {names: "fiber.Ctx.{Send,SendString,Write,WriteString}", passes: []}
  - {names: "fiber.Ctx.{Send,SendString,Write,WriteString}", when: {self: [fiber.PageCtx]}, sink: {xss: 0}, shape: body}
  - {names: fiber.Ctx.Redirect, only: {0: [absent]}, returns: fiber.Redirect}
  - {names: ["fiber.Ctx.{Redirect,Location}", fiber.Redirect.To], sink: {open-redirect: 0}, passes: []}
  - {names: fiber.Redirect.Status, passes: [], returns: self}
  - {names: fiber.Ctx.Set, only: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - {names: fiber.Ctx.Set, only: {0: ["~(?i)^access-control-allow-origin$"]}, sink: {permissive-cors: 1}, given: the response must also allow credentials}
  - {names: "fiber.Ctx.{SendFile,Download}", sink: {path-traversal: 0}, passes: []}
  - {names: fiber.Ctx.SaveFile, sink: {path-traversal: 1}, passes: []}
  - {names: fiber.Ctx.SaveFile, sink: {unrestricted-upload: 1}, input: \.Filename$}
  - {names: "fiber.{Cookie,Static}", op: object}
  - {names: fiber.Ctx.Cookie, only: {0.Secure: [false, absent]}, unless: &deleting {0.Value: ["", absent], 0.MaxAge: ["<0"]}, flag: cookie-without-secure}
  - {names: fiber.Ctx.Cookie, only: {0.HTTPOnly: [false, absent]}, unless: *deleting, flag: cookie-without-httponly}

  - {names: ["fiber.{Get,Head,Post,Put,Patch,Delete}", fiber/proxy.Forward], sink: {ssrf: 0}, passes: []}
  - {names: "fiber/proxy.Do{,Redirects,Timeout,Deadline}", sink: {ssrf: 1}, passes: []}
  - {names: fiber/cors.Config, only: {AllowOriginsFunc: [agrees], AllowCredentials: [true]}, flag: permissive-cors}
  - {names: fiber/csrf.Config, only: {Next: [agrees]}, flag: csrf-disabled}
