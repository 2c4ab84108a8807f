# Templates, settings, backtracking, uploads and guardrails.
version: 1
rules:
  autoescape-off:
    title: 模板未启用转义
    why: 应用的模板会原样输出所有值。作者每漏掉一处转义，就是一个跨站脚本漏洞。
    fix: 保持自动转义开启，只对少数确实是标记的值单独标注。
  regex-backtracking:
    title: 正则表达式严重回溯
    why: 该模式可以用极多种方式匹配同一段文本，并会在失败前逐一尝试。一个精心构造的请求就能占用工作进程数分钟。
    fix: 改写模式，使每个字符只有一种匹配方式，或把内层重复改为占有型。同时限制输入的长度。
  unrestricted-upload:
    title: 可上传任意类型的文件
    why: 上传的文件以发送方指定的扩展名保存。如果该目录对外提供访问，其中的页面或脚本就会作为本站的一部分运行。
    fix: 用允许列表校验扩展名，或使用应用自己选定的文件名和扩展名保存。仅清理文件名并不会改变扩展名。
  debug-console:
    title: 交互式调试器
    why: 服务器出错时会返回一个可执行任意代码的控制台。对于能访问该端口的人，最多只有一个 PIN 码作为阻挡。
    fix: 只在开发时通过命令行开启调试器，不要写在代码里。
  debug-pages:
    title: 调试模式
    why: 在调试模式下，错误页面会向触发错误的人展示调用栈，往往还有源代码、变量和配置。
    fix: 从环境变量读取该设置，未设置时默认关闭。
  wildcard-hosts:
    title: 接受任意主机名
    why: 应用信任请求中给出的任何 `Host`。它生成的链接（例如重置密码的链接）可能被引向其他站点。
    fix: 明确列出应用自己的主机名。
  permissive-cors:
    title: 任意来源均可读取响应
    why: 任何站点的脚本都能通过访问者的浏览器调用该应用并读取响应，从而获取访问者的网络或 Cookie 所能访问的内容。
    fix: 列出需要访问的来源。只对公开数据允许所有来源，且此时不要允许携带凭据。
  cookie-sent-cross-site:
    title: 会话 Cookie 设置了 SameSite=None
    why: 浏览器会在其他站点发起的请求中携带会话 Cookie，此时只有令牌能阻止伪造的请求。
    fix: 将 SameSite 设为 Lax，除非应用必须在其他站点的框架内运行。
  default-secret-key:
    title: 默认的签名密钥
    why: 会话使用众所周知的默认值或占位符作为签名密钥。猜中它的人可以伪造任意用户的会话。
    fix: 从环境变量读取随机密钥，缺少密钥时拒绝启动。
  bare-except:
    title: 捕获一切的异常处理
    why: 未指明异常类型的处理块还会捕获中断和退出请求，并把程序缺陷当作预期的失败来处理。
    fix: 指明预期的异常类型，或重新抛出其余异常。
  swallowed-error:
    title: 异常被吞掉
    why: 此处的所有异常都被无声丢弃。代码会像该步骤已成功一样继续执行，即使该步骤是一项校验。
    fix: 只捕获预期的异常，其余的应记录或抛出。
  mutable-default:
    title: 默认参数被修改
    why: 默认值只创建一次，并由所有调用共享。一次调用放入的内容（可能属于另一个用户）会被下一次调用看到。
    fix: 用 None 作为默认值，并在函数内部创建容器。
  graphql-explorer:
    title: GraphQL 浏览器未关闭
    why: GraphiQL 会向每位访问者展示完整的模式，包括任何页面都未使用的查询和变更。
    fix: 请只在开发环境中提供该浏览器，并同时关闭内省。
phrases:
  # Templates
  "handed to a template": "传给模板"
  "passed on to another template or a macro": "继续传给另一个模板或宏"
  "the template escapes it for HTML": "模板对其做了 HTML 转义"
  "{function} writes it as JSON that holds no markup": "{function} 将其写为不含标记的 JSON"
  "someone must follow the link, or load what it names": "须有人打开该链接或加载其指向的内容"
  "the filter `{name}` must let markup through": "过滤器 `{name}` 须会放行标记"
  "the value must hold input, and no view was seen to supply it": "该值须含有输入，而未发现提供它的视图"

  # Commands and uploads
  "that word is the program to run": "这个词正是要运行的程序"
  "a part of it must be one of a set of values": "它的一部分必须属于一组给定的值"

  # Settings
  "The setting is not limited to development, and nothing was seen to replace it.": "该设置并非仅用于开发环境，也未发现覆盖它的设置。"
  "the environment must not give the setting another value": "环境变量须未给该设置指定其他值"
  "the application must be started by running this file": "应用须通过直接运行此文件来启动"
  "someone else must know the signing key": "须有他人得知签名密钥"
  "the application must be deployed with this key": "应用须使用该密钥部署"
  "no proxy in front of the application may check the host": "应用前面须没有校验主机名的代理"
  "this code, which is named for development, must be used in production": "这段以开发环境命名的代码须被用于生产环境"
  "it is set only in some environments": "它只在部分环境中设置"
  "another value replaces it in production": "在生产环境中它会被另一个值取代"
  "The console asks for no PIN.": "该控制台不要求 PIN 码。"
  "The server listens on every address.": "服务器监听所有地址。"
  "Any site may also send its visitors' cookies along.": "任何站点还可以一并携带其访问者的 Cookie。"

  # Guardrails
  "The handler neither logs, raises nor recovers, and what it guards is no mere tidying up.":
    "该处理块既不记录、不抛出也不恢复，且它保护的并非单纯的清理操作。"
  "The handler does not raise the error again.": "该处理块没有重新抛出异常。"
  "The default is changed in place, and is not copied first.": "默认值被原地修改，且事先没有复制。"
