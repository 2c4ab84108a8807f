version: 1
rules:
  sensitive-data-in-log:
    title: 敏感数据写入日志
    why: 日志比数据本身的存储保留得更久、复制得更广、阅读者更多，而且很少加密或按要求删除。
    fix: 请记录标识符或脱敏后的形式，不要记录原值。
  sensitive-data-in-file:
    title: 敏感数据写入文件
    why: 该值被原样写入文件，备份、其他账户以及任何找到该文件的人都能读取。
    fix: 请不要写入该值，或用另行保管的密钥对其加密。
  sensitive-data-in-url:
    title: 敏感数据出现在 URL 中
    why: 即使使用 HTTPS，地址也会被服务器、代理和浏览器历史记录保存，并通过 Referer 头传给他人。
    fix: 请在请求体或请求头中发送该值。
  sensitive-data-in-response:
    title: 敏感数据出现在响应中
    why: 该值被发送给并不需要它的客户端，缓存、浏览器扩展和脚本都可能读取。
    fix: 请只用客户端需要的字段构造响应，并对其余字段脱敏。
  stack-trace-exposure:
    title: 堆栈跟踪被发送给客户端
    why: 堆栈跟踪会暴露路径、版本、查询语句，往往还有正在处理的数据，这些都能指引攻击。PCI DSS 6.2.4 和 GDPR 第 32 条要求错误信息不得泄露这些内容。
    fix: 请把堆栈跟踪写入日志，只向客户端返回简短的消息和可供查询的编号。
  plaintext-password:
    title: 密码以明文存储
    why: 密码按用户输入的原样保存。数据库或备份一旦泄露，这里的所有账户以及其他使用相同密码的账户都会失守。
    fix: 只保存和比较密码哈希算法（如 Argon2id、scrypt 或 bcrypt）的输出。
  fast-password-hash:
    title: 密码使用了快速哈希
    why: 通用哈希算法以速度为目标，无论是否加盐，拿到哈希值的人每秒都能尝试数十亿次猜测。
    fix: 请使用密码哈希算法，如 Argon2id、scrypt 或 bcrypt。
  cleartext-transport:
    title: 敏感数据未加密传输
    why: 两端之间网络上的任何人都能读取或篡改它。PCI DSS 4.2.1 和 HIPAA 164.312(e) 要求传输过程加密。
    fix: 请使用 HTTPS 或该协议的 TLS 形式，并验证证书。
  error-detail-exposure:
    title: 错误文本被发送给客户端
    why: 意外错误的文本是写给开发者看的，其中可能含有查询语句、路径、主机名或其他用户的数据，还会告诉攻击者每次尝试的结果。
    fix: 请把错误写入日志，只向客户端返回固定的消息。
  query-logging:
    title: 数据库语句连同其值被打印
    why: 驱动会打印每条语句及其中的值，密码、令牌和个人数据因此进入服务器日志。
    fix: 请只在开发环境中开启语句跟踪。
  plaintext-sensitive-column:
    title: 卡号或身份号码以明文存储
    why: 任何通过注入或其他途径读到数据库或其备份的人都能使用该号码。银行卡验证码则完全不得保存（PCI DSS 3.3.1）。
    fix: 请保存支付服务商的令牌和卡号后四位来代替卡号。其他号码请用保存在数据库之外的密钥加密。
  sensitive-data-in-page:
    title: 页面中输出了敏感数据
    why: 模板完整输出了该字段。它会留在页面源码和浏览器缓存中，页面上的任何脚本都能读取。
    fix: 请不要在页面中输出该字段，或只输出其最后几位。
phrases:
  "This is the server's own state, which may hold keys and passwords.":
    "这是服务器自身的状态，其中可能含有密钥和密码。"
  "the field must hold the value itself, and no masked form of it":
    "该字段须保存原值，而不是其掩码形式"
  "the error's text must repeat some of the request":
    "错误文本须包含请求中的部分内容"
  "This is a password, which PCI DSS 8.3.2 and GDPR Article 32 require to be kept unreadable.":
    "这是密码，PCI DSS 8.3.2 和 GDPR 第 32 条要求其保持不可读。"
  "This is a password's hash, which can be cracked offline (PCI DSS 8.3.2, GDPR Article 32).":
    "这是密码的哈希值，可被离线破解（PCI DSS 8.3.2，GDPR 第 32 条）。"
  "This is a token or a key, which grants access (PCI DSS 8.3.2, GDPR Article 32).":
    "这是令牌或密钥，可以授予访问权（PCI DSS 8.3.2，GDPR 第 32 条）。"
  "This is payment card data, which PCI DSS 3.4.1 and 3.5.1 require to be masked or unreadable.":
    "这是支付卡数据，PCI DSS 3.4.1 和 3.5.1 要求对其脱敏或使其不可读。"
  "This is a government or bank identifier, which GDPR Articles 5 and 32 protect.":
    "这是政府或银行颁发的标识符，受 GDPR 第 5 条和第 32 条保护。"
  "This is health data, which HIPAA 164.312 and GDPR Article 9 protect.":
    "这是健康数据，受 HIPAA 164.312 和 GDPR 第 9 条保护。"
  "This is personal data, which GDPR Article 5 requires to be kept to what is needed.":
    "这是个人数据，GDPR 第 5 条要求仅在必要范围内处理。"
  "only a part of it is kept":
    "只保留了其中一部分"
  "it is hashed, masked or encrypted first":
    "它事先经过了哈希、脱敏或加密"
  "it is hashed before it is saved":
    "它在保存前经过了哈希"
  "it is sent only in development":
    "它只在开发环境中发送"
  "No test of a debug setting stands before it.":
    "在它之前没有对调试设置的判断。"
  "the connection is upgraded to TLS first":
    "连接事先已升级为 TLS"
  "The connection is not upgraded to TLS before the login.":
    "登录之前连接没有升级为 TLS。"
  "an error's text must hold something that the client should not learn":
    "错误文本中须含有客户端不应得知的内容"
  "a statement must carry sensitive data":
    "语句中须带有敏感数据"
  "the value must not be encrypted, or replaced by a token, before it is stored":
    "该值在保存前须未经加密，也未被令牌替代"
  "the column is encrypted":
    "该列已加密"
  "Whole records are sent, with every field.":
    "整条记录连同所有字段都被发送出去。"
  "nothing must leave the field out when the record is serialised":
    "序列化记录时须没有任何环节略去该字段"
  "The secret that resets a password is shown to whoever asked for the reset.":
    "用于重置密码的机密值被展示给了发起重置请求的任何人。"
  "The server's environment or settings are sent, with the keys and passwords among them.":
    "服务器的环境变量或配置被发送出去，其中包括密钥和密码。"
  "Nothing masks it or leaves it out.":
    "没有任何环节对它脱敏或将它略去。"
  "It tells of the server's software or folders, which helps to choose an attack.": "它透露了服务器的软件或目录，有助于攻击者选择攻击手段。"
