# What the library models in `catalog/go` say.
version: 1
phrases:
  # `note`
  "{function} is the address by which the browser reached this server": "{function} 是浏览器访问本服务器时所用的地址"
  "{function} lets through an address that starts with `//`": "{function} 会放行以 `//` 开头的地址"
  "{function} resolves `..` against the root, which it cannot leave": "{function} 以根目录为起点解析 `..`，因而无法越出"

  # `because`
  "the program verifies the peer by itself": "程序会自行验证对端"

  # `given`
  "the library must answer a wildcard with the request's own origin": "该库须在配置通配符时回显请求自身的来源"
  "the response must also allow credentials": "响应还须允许携带凭据"
  "the response must be declared as HTML, or start as HTML does": "响应须声明为 HTML，或以 HTML 内容开头"
