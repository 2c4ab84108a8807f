# What is said of dialers, tables of rules and the settings of Go and PHP.
version: 1
phrases:
  "it must pass a rule that could not be read": "它须通过一条无法读取的校验规则"
  "its rules may not be in force for every request": "其校验规则未必对每个请求都生效"
  "{function} is given it beside a column's name, and its code was not found": "它与列名一同传给 {function}，但未找到该函数的代码"

  # `note`
  "{function} admits only the values that are listed": "{function} 只接受列出的值"
  "{function} admits only white space": "{function} 只接受空白字符"
  "{function} connects through a dialer that refuses every internal address": "{function} 通过拒绝所有内部地址的拨号器建立连接"
  "{function} filters it in a way that was not read": "{function} 以未能读取的方式对其过滤"
  "{function} holds no slash where PHP itself reads the upload": "上传由 PHP 自身解析时，{function} 的结果不含斜杠"
  "{function} may connect through a dialer that tests the address": "{function} 可能通过会检查地址的拨号器建立连接"
  "{function} starts with the site's own scheme": "{function} 的结果以本站自身的协议开头"
  "{function} tests the address": "{function} 会检查该地址"

  # `given`
  "a request that only a cookie vouches for must get there": "仅凭 Cookie 认证的请求须能到达此处"
  "the archive must come from someone who is not trusted": "压缩包须来自不可信的来源"
  "the attacker must know the application's key, or be able to have a text of their own encrypted": "攻击者须知道应用的密钥，或能让应用加密其指定的文本"
  "the profiler's routes must be open to clients": "性能分析器的路由须对客户端开放"
  "the script must be served in production": "该脚本须在生产环境中对外提供"
  "the text must be the client's own, and not an upload's object": "该值须是客户端提供的文本，而非上传文件对象"
