# The rules that the flow engine reports.
version: 1
rules:
  weak-hash:
    title: 弱哈希函数
    why: 该哈希函数已被攻破，攻击者可以随意构造摘要相同的两个输入。它的计算速度也过快，用它处理的口令很容易被猜解。
    fix: 完整性校验请使用 SHA-256 或更强的算法；存储口令请使用 Argon2、scrypt 或 bcrypt。
  weak-random:
    title: 可预测的随机数
    why: 该随机数生成器可被预测，只需少量输出即可推算出其余全部输出。用它生成的令牌、密钥和口令都可能被猜中。
    fix: 凡是不能被猜中的值，都应使用操作系统提供的安全随机数生成器。
  weak-cipher:
    title: 弱加密算法或模式
    why: 该加密算法或模式无法保证数据的机密性：它或已被攻破，或会暴露明文中的规律。
    fix: 使用 AES-GCM、ChaCha20-Poly1305 等认证加密算法，并为每条消息使用新的 nonce。
  fixed-nonce:
    title: 加密使用固定的 IV 或 nonce
    why: 所有消息共用一个 IV 时，相同的开头会得到相同的密文。在 GCM、CTR 和 ChaCha20 中，共用 nonce 的两条消息会互相泄露。
    fix: 为每条消息随机生成 IV 或 nonce，并随密文一同发送。
  weak-key:
    title: 密钥过短
    why: 密钥长度不足。攻击者可以由公钥推算出私钥，进而解密数据或伪造签名。
    fix: RSA 和 DSA 密钥至少应为 2048 位，或改用至少 256 位的椭圆曲线。
  weak-tls-version:
    title: 过时的 TLS 版本
    why: SSL、TLS 1.0 和 TLS 1.1 存在缺陷，网络上的攻击者可借此窃听或篡改流量。
    fix: 要求使用 TLS 1.2 或更高版本。
  unverified-tls:
    title: 未校验 TLS 证书
    why: 未校验服务器的证书或主机名。网络上的任何人都可以冒充服务器，窃听或篡改流量。
    fix: 保持证书校验开启。若使用私有 CA，请为客户端配置该 CA 的证书。
  unverified-host-key:
    title: 未校验 SSH 主机密钥
    why: 未知的 SSH 主机密钥会被直接接受。网络上的任何人都可以冒充服务器，截获发往它的口令和数据。
    fix: 加载已知的主机密钥，并拒绝其他所有密钥。
  command-injection:
    title: 命令注入
    why: 输入被拼入 shell 命令，或决定了要运行的程序。控制该输入的人可以用应用程序的权限执行任意命令。
    fix: 以参数列表的形式运行固定的程序，不要经过 shell。确需使用 shell 时，应对每个值做 shell 引用。
  argument-injection:
    title: 参数注入
    why: 输入被传到程序解析选项的位置。以短横线开头的值能让许多程序写入文件或执行其他命令。
    fix: 在该值之前加上 `--`，或拒绝以短横线开头的值。
  code-injection:
    title: 代码注入
    why: 输入被当作程序代码执行。控制该输入的人可以执行应用程序能做的任何操作。
    fix: 用 JSON 等纯数据解析器解析该值，或只用它从固定的函数表中选择。
  unsafe-import:
    title: 导入由输入指定的模块
    why: 输入决定了要加载的模块或类。控制该输入的人可以加载任何已安装的代码，而加载即会执行。
    fix: 在固定的模块或类白名单中查找该名称。
  template-injection:
    title: 模板注入
    why: 输入被拼入模板源码。控制该输入的人可以写入模板表达式，在多数模板引擎中足以读取机密并在服务器上执行代码。
    fix: 保持模板内容固定，把该值作为变量传入。
  unsafe-deserialization:
    title: 不安全的反序列化
    why: 输入由能够构造任意对象的反序列化器读取。控制该输入的人可以在反序列化过程中执行代码。
    fix: 改用 JSON 等纯数据格式，或使用该库的安全加载器。
  sql-injection:
    title: SQL 注入
    why: 输入被拼入 SQL 语句。控制该输入的人可以改写语句，读取或篡改该连接能访问的任何数据。
    fix: 以绑定参数的方式传入该值。表名、列名和排序方式应从固定的列表中选取。
  nosql-injection:
    title: NoSQL 注入
    why: 输入被拼入文档数据库或图数据库的查询。控制该输入的人可以在本应是普通值的位置传入操作符、子句或脚本，从而匹配到不属于自己的记录。
    fix: 把该值转换为查询所需的字符串或数字，或作为参数传入。切勿把输入拼入查询文本，或交给会执行脚本的操作符。
  xpath-injection:
    title: XPath 注入
    why: 输入被拼入 XPath 表达式。控制该输入的人可以改写表达式，读取文档的任意部分。
    fix: 以 XPath 变量的方式传入该值，或先用固定的表达式选取，再在代码中比较。
  ldap-injection:
    title: LDAP 注入
    why: 输入被拼入 LDAP 过滤器或名称。控制该输入的人可以扩大搜索范围、读取其他条目或绕过登录校验。
    fix: 使用 LDAP 库中针对过滤器或可分辨名称（DN）的函数转义该值。
  regex-injection:
    title: 正则表达式注入
    why: 输入被当作正则表达式使用。控制该输入的人可以提交匹配耗时数小时的模式，或匹配范围超出预期的模式。
    fix: 先转义该值再拼入模式，或改用纯文本搜索。若用户确需使用正则表达式，请用线性时间的引擎匹配。
  path-traversal:
    title: 路径穿越
    why: 输入被拼入文件路径。控制该输入的人可以借助 `..` 或绝对路径访问预期目录之外的文件。
    fix: 只保留名称的最后一段，或解析出完整路径并确认它仍位于该目录之内。
  unsafe-extraction:
    title: 不安全的解压
    why: 解压时直接采用了压缩包内的路径和链接。压缩包的制作者可以向目标目录之外写入文件。
    fix: 使用该库针对不可信压缩包的过滤器，或拒绝链接以及解析后路径超出目标目录的所有成员。
  ssrf:
    title: 服务端请求伪造
    why: 输入决定了服务器向哪台主机发起请求。控制该输入的人可以访问只有服务器才能触及的内部服务和云凭据。
    fix: 在代码中固定协议和主机，或解析 URL 并按白名单校验其主机。
  xxe:
    title: XML 外部实体
    why: 输入由会解析外部实体的 XML 解析器读取。控制该文档的人可以读取服务器上的文件，并让服务器发起请求。
    fix: 在解析器中禁用外部实体和 DTD 加载。
  xss:
    title: 跨站脚本
    why: 输入未经转义就进入了网页。控制该输入的人可以在任何访问者的浏览器中运行脚本，并冒用其身份操作。
    fix: 按该值在页面中所处的位置进行转义，或使用默认开启转义的模板渲染。
  open-redirect:
    title: 开放重定向
    why: 输入决定了重定向的目标。指向本站的链接因此可以把访问者连同地址中的令牌一起带到他人的站点。
    fix: 重定向到本站的固定路径，或解析 URL 并按白名单校验其主机。
  header-injection:
    title: 头部注入
    why: 输入被拼入消息头。控制该输入的人可以借助换行符添加 Cookie 等头部，或自行构造正文。
    fix: 拒绝含换行符的值，或对其做百分号编码。
  log-injection:
    title: 日志注入
    why: 输入被原样写入日志。控制该输入的人可以借助换行符伪造日志记录。
    fix: 去除或转义该值中的换行符，或改用结构化日志。
  trust-boundary:
    title: 未经校验的输入写入会话
    why: 输入未经校验就存入了会话。之后读取会话的代码很可能会直接信任它。
    fix: 存入之前，先校验该值是否在允许的范围内。
  cookie-without-secure:
    title: Cookie 未设置 Secure 标志
    why: 该 Cookie 也会通过明文 HTTP 发送，网络上的任何人都能读取。
    fix: 为该 Cookie 设置 Secure 标志；除非页面自己的脚本必须读取它，否则同时设置 HttpOnly 标志。
  cookie-without-httponly:
    title: Cookie 未设置 HttpOnly 标志
    why: 页面中的脚本可以读取该 Cookie，只要存在一处跨站脚本漏洞就足以将其窃取。
    fix: 除非页面自身的脚本必须读取，否则应为该 Cookie 设置 HttpOnly 标志。
