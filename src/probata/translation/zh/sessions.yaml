version: 1
rules:
  unverified-password-change:
    title: 修改密码时不校验旧密码
    why: 任何人只要借助未关闭的浏览器或伪造的请求短暂持有用户的会话，就能永久夺走该账号。
    fix: 要求提供当前密码，校验通过后再设置新密码。
  weak-password-reset:
    title: 可被他人接管的密码重置
    why: 只知道用户名或邮箱地址的人，最终就能设定该用户的密码。
    fix: 向账号自己的地址发送随机的一次性令牌，链接中的主机名取自配置，并且只为出示该令牌的人设置密码。
  client-set-privilege:
    title: 权限由客户端设置
    why: 账户的角色或管理员标志按请求给出的值原样保存。任何能发出该请求的人都可以把它授予自己。
    fix: 请在服务器端设置该字段，并且只允许管理员的路由修改它。
  missing-rate-limit:
    title: 登录未限制尝试次数
    why: 该路由会校验密码或一次性验证码，而项目中没有任何限流、锁定或验证码机制。攻击者可以一直猜测，直到猜中为止。
    fix: 请按账户和来源地址分别限制尝试次数。
  user-enumeration:
    title: 响应暴露账户是否存在
    why: 陌生人可以得知谁在这里拥有账户，从而知道谁的密码值得猜测。
    fix: 无论账户是否存在，都请返回相同的响应。
  session-fixation:
    title: 登录后沿用原会话
    why: 用户登录时会话标识符保持不变。此前知道该标识符的人现在也处于登录状态。
    fix: 请在每次登录时开启新会话，如 `new_session`、`regenerate` 和 Django 的 `login` 所做的那样。
  unsigned-session:
    title: 任何人都能伪造的会话
    why: 该 Cookie 表明用户身份，却没有签名。任何人都能为任意用户伪造一个。
    fix: 请使用框架自带的会话，或用密钥对该值签名。
  missing-csrf-protection:
    title: 路由可被伪造的请求利用
    why: 该路由会为持有 Cookie 的任何人修改数据，却不检查请求来自何处。用户访问的页面就能以其名义执行修改。
    fix: 只在 POST 请求中修改数据，并要求附带 CSRF 令牌，如 Flask-WTF 的 `CSRFProtect` 和 Tornado 的 `xsrf_cookies` 所做的那样。
  browser-protection-off:
    title: 防护性响应头被关闭
    why: 缺少该响应头时，浏览器会允许其他网站嵌入页面、猜测内容类型，或退回到明文 HTTP。
    fix: 请重新开启它，或发送能起到同样作用的 Content-Security-Policy。
  access-check-removed:
    title: 访问检查被移除或削弱
    why: 此次变更之前会被拒绝的用户，现在可以通过。
    fix: 请恢复该检查。如果该路由本就应对这些用户开放，请在此行用抑制注释说明。
  missing-role-check:
    title: 特权路由未检查角色
    why: 该路由只确认用户已登录，却不确认其角色。任何用户都可以调用它。
    fix: 请在该路由或其整个路由器上要求相应的角色。
  token-never-expires:
    title: 永不过期的令牌
    why: 该令牌没有有效期，或其有效期未被检查。得到它的人可以永久保有该用户的访问权限。
    fix: 请为令牌加上 `exp` 声明，并保持对它的检查。
  weak-password-policy:
    title: 新密码的规则过弱
    why: 用户可以选用很快就能被猜中的密码。
    fix: 请要求至少八个字符，并拒绝最常见的密码。
  predictable-token:
    title: 可以推算出的令牌
    why: 该令牌只由时钟或用户的公开信息生成。哈希或编码不会使它更难猜，任何人都能算出同一个值。
    fix: 请从安全的随机源生成令牌，如 `secrets.token_urlsafe`。
phrases:
  "The change removes a check that the user is signed in.": "此次变更移除了对用户是否已登录的检查。"
  "The change removes a check of the user's role or permissions.": "此次变更移除了对用户角色或权限的检查。"
  "The change removes a check that the record is the user's own.": "此次变更移除了对记录是否属于该用户的检查。"
  "Line {line} was `{code}`.": "第 {line} 行原为 `{code}`。"
  "It stood before {routes}.": "它原本保护 {routes}。"
  "It stood before {routes} and {n} more.": "它原本保护 {routes} 以及另外 {n} 个路由。"
  "No check as strong was added on the way to the same routes.": "通往这些路由的途中没有新增同等强度的检查。"
  "the route must not be meant for everyone, as it is now marked": "该路由虽已标记为公开，但其本意不是对所有人开放"
  "a route must depend on the check, and none was found": "必须有路由依赖该检查，而这样的路由尚未找到"
  "the check must have been about the user, and the code that it guarded must remain": "该检查必须与用户有关，且它所保护的代码仍然存在"
  "the route must change data, or return some that is private": "该路由必须会修改数据或返回私密数据"
  "the check that takes its place must let more users through": "取代它的检查必须会放行更多用户"
  "the route's other checks must let a stranger through": "该路由的其他检查必须会放行未登录的访问者"
  "the token must be all that a client needs to show":
    "客户端须只凭该令牌即可通过验证"
  "nothing else must end the token's life":
    "须没有其他机制使该令牌失效"
  "nothing else must judge a new password":
    "须没有其他机制审查新密码"
  "The check accepts every password.":
    "该检查接受任何密码。"
  "The check accepts a password of fewer than six characters.":
    "该检查接受少于六个字符的密码。"
  "The cookie is taken for a login as it comes.":
    "该 Cookie 被原样当作登录凭证。"
  "nothing in front of the application must limit the attempts":
    "应用前端须没有任何组件限制尝试次数"
  "nothing in front of the application must set the header":
    "应用前端须没有任何组件设置该响应头"
  "The reply for an unknown account differs from that for a known one.":
    "对未知账户的响应与对已知账户的响应不同。"
  "an attacker must be able to plant a session's cookie in the victim's browser":
    "攻击者须能在受害者的浏览器中植入会话 Cookie"
  "the application must believe the cookie when it comes back":
    "应用须在该 Cookie 返回时采信它"
  "the browser must send the cookie with a request from another site":
    "浏览器须在来自其他网站的请求中附带该 Cookie"
  "It changes data on a GET request, which no CSRF check covers, and which a link can cause.":
    "它在 GET 请求中修改数据；CSRF 检查不覆盖这类请求，而一个链接就能触发它。"
  "Tornado checks for forgery only if `xsrf_cookies` is set.":
    "只有设置了 `xsrf_cookies`，Tornado 才会检查请求伪造。"
  "`{name}` is turned off.":
    "`{name}` 已被关闭。"
  "`{name}` is commented out, and is set up nowhere else.":
    "`{name}` 已被注释掉，也没有在别处启用。"

  # Passwords that are changed or reset
  "nothing before the handler must ask for the old password": "处理函数之前须没有任何环节要求提供旧密码"
  "the route must be open to strangers": "该路由须对未登录者开放"
  "the server must accept a request that names another host": "服务器须接受指明其他主机名的请求"
  "The route sets the password of whichever account the request names, and asks for no token.":
    "该路由为请求所指的任意账号设置密码，且不要求任何令牌。"
  "The link is made from the request's host, so whoever asks for the reset chooses where it leads.":
    "链接由请求中的主机名拼成，因此发起重置的人可以决定它指向何处。"
  "The one-time code is shown to whoever asked for it to be sent.": "一次性验证码被直接展示给了请求发送它的人。"
  "the login checks the password of the account with this name": "登录过程已校验该名称所对应账号的密码"
