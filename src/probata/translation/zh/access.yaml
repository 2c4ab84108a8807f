version: 1
rules:
  missing-authentication:
    title: 路由缺少身份认证
    why: 该路由会修改或展示受限数据，却从不确认用户身份。任何能访问应用的人都可以调用它。
    fix: 请为它加上守卫（例如相邻路由所用的），或为整个路由器设置守卫。如果它本应公开，请用抑制注释加以说明。
  missing-ownership-check:
    title: 读取记录时未检查归属
    why: 记录由客户端提供的标识符选定，却没有任何检查确认它属于当前用户。任何已登录的用户只要改动标识符，就能访问他人的记录。
    fix: 请把查询限定为当前用户的记录，或在使用前比较记录的所有者与当前用户。
  mass-assignment:
    title: 批量赋值
    why: 客户端发来的每个字段都会被写入记录，包括表单上并不显示的字段，例如角色、所有者或余额。
    fix: 只复制允许客户端设置的字段：逐个指名，或使用列出这些字段的模式。
  client-supplied-role:
    title: 角色取自客户端
    why: 应用直接采信客户端自称的角色。Cookie、请求头和字段都可由发送方任意填写，因此任何人都能自称管理员。
    fix: 请从服务器自己保存的已认证用户记录中读取角色，切勿保存请求中指定的角色。
  spoofable-address:
    title: 按可伪造的地址授权
    why: 应用依据请求头中声明的地址决定是否放行。该请求头可由发送方任意填写，因此任何人都能冒充受信任的主机。
    fix: 请对调用方进行认证。若必须依据地址，请使用连接本身的地址，或只采信由自己的代理追加的那一项。
  unverified-jwt:
    title: 未验证 JWT 签名
    why: 读取令牌声明时没有检查签名，因此任何人都能伪造一个冒充任意用户的令牌。
    fix: 请用自己的密钥验证签名，并列出接受的算法，其中不得包含 `none`。
  csrf-disabled:
    title: CSRF 防护被关闭
    why: 浏览器会在由其他网站触发的请求中附带 Cookie。关闭该检查后，用户访问的页面就能以其名义执行修改。
    fix: 请保持框架的 CSRF 防护开启，并随每个表单或请求发送其令牌。只豁免自带令牌或签名校验的视图。
  backdoor-credential:
    title: 后门凭据
    why: 一个固定的值可以代替真正的密码或密钥。读过代码的人都能以任何人的身份登录，而用户无法更改它。
    fix: 请删除该比较。如需运维访问，请使用可记录、可吊销的专用账户。
phrases:
  "no proxy in front of the application may replace the header": "应用前面须没有会替换该请求头的代理"
  "The guard stands above the route's decorator, so the function is registered without it.":
    "守卫写在路由装饰器的上方，因此注册的是未经守卫的函数。"
  "Move the guard below the route's decorator.":
    "请把守卫移到路由装饰器的下方。"
  "No other decorator, dependency, middleware or check in the handler asks who the user is.":
    "没有其他装饰器、依赖项、中间件或处理函数内的检查确认用户身份。"
  "No decorator, dependency, middleware or check in the handler asks who the user is.":
    "没有任何装饰器、依赖项、中间件或处理函数内的检查确认用户身份。"
  "the route must not be meant for everyone":
    "该路由须并非有意对所有人开放"
  "a guard covers the whole router or application":
    "有守卫覆盖整个路由器或应用"
  "users must not be meant to reach one another's records":
    "用户须本不应访问彼此的记录"
  "the query is limited to the user's own records":
    "查询仅限于用户自己的记录"
  "the route requires a role or a permission":
    "该路由要求特定的角色或权限"
  "the record is checked against the user":
    "记录已针对当前用户做了检查"
  "the record must have a field that the client should not set":
    "记录中须有不应由客户端设置的字段"
  "No list of permitted fields stands between the request and the record.":
    "请求与记录之间没有允许字段的列表。"
  "only listed fields are copied":
    "只复制列出的字段"
  "the request's fields are checked first":
    "请求的字段事先经过了检查"
  "ordinary users must be able to submit it":
    "普通用户须能够提交它"
  "No field is excluded or made read-only.":
    "没有任何字段被排除或设为只读。"
  "The value is not signed, and is not checked against the server's own record of the user.":
    "该值没有签名，也没有与服务器自己保存的用户记录核对。"
  "the test must decide what the client may do":
    "该判断须决定客户端可以做什么"
  "one of the roles must be a privileged one":
    "可选角色中须有特权角色"
  "The view changes data, and asks for no token or signature of its own.":
    "该视图会修改数据，且自身不要求任何令牌或签名。"
  "the view must act on the strength of a cookie or of the visitor's network":
    "该视图须凭 Cookie 或访问者所在的网络来授权"
  "the request must hold a token or a signature, which a browser does not add":
    "请求必须带有令牌或签名，而浏览器不会自动附加它们"
  "The setting holds for the whole application.":
    "该设置对整个应用生效。"
  "The middleware keeps sessions in cookies, and none of it checks for forgery.":
    "这些中间件用 Cookie 维持会话，但其中没有一个检查请求伪造。"
  "The function has a real check too, and this comparison is enough without it.":
    "该函数另有真正的校验，而仅凭这个比较即可绕过它。"
  "the same token is then verified":
    "同一令牌随后得到了验证"
  "the token must come from a client":
    "令牌须来自客户端"
  "the cookie holds a preference, and no session or identity":
    "该 Cookie 保存的是偏好设置，不含会话或身份"
  "The same cause shows at line {line}.":
    "同一原因还出现在第 {line} 行。"
  "The same cause shows at lines {lines}.":
    "同一原因还出现在第 {lines} 行。"
  "The rule `{rule}` applies too.":
    "规则 `{rule}` 同样适用。"
  "Each `{kind}` has an owner, in `{field}`.":
    "每条 `{kind}` 都有所有者，记在 `{field}` 中。"
  "Neither the query nor a test or a call on the way ties the record to the user.":
    "查询本身以及途中的判断和调用都没有把记录与用户关联起来。"
  "The change removes a check that the user is an administrator.":
    "此次变更移除了对用户是否为管理员的检查。"
  "The record is a user's account.":
    "该记录是用户的账户。"
  "`{route}` has such a check, at {path}:{line}.":
    "`{route}` 有这样的检查，见 {path}:{line}。"
  "an administrator must send the request, since the route lets nobody else in":
    "请求须由管理员发出，因为该路由不允许其他人访问"
  "users who lack the role must be able to log in, and must not be meant to do this":
    "没有该角色的用户须能够登录，且本不应执行此操作"
  "It was `{code}`, at {path}:{line}.":
    "它原为 `{code}`，位于 {path}:{line}。"
  "`{route}` hands it all that the client sends.":
    "`{route}` 把客户端发送的全部内容都交给了它。"
