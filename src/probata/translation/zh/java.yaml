# What the library models in `catalog/java` say.
version: 1
phrases:
  # `note`
  "{function} encodes its punctuation": "{function} 会对其中的标点进行编码"
  "{function} escapes it for a string in a script": "{function} 会按脚本中的字符串对其转义"
  "{function} fixes only its scheme": "{function} 只固定了它的协议部分"
  "{function} gives the response a type that is not markup": "{function} 为响应设置了非标记语言的类型"
  "{function} keeps only harmless markup": "{function} 只保留无害的标记"
  "{function} leaves it as encoded as the browser sent it": "{function} 保留浏览器发送时的编码"
  "{function} makes a pattern take it literally": "{function} 使正则表达式按字面匹配它"
  "{function} shows that it is empty": "{function} 表明它为空"

  # `given`
  "it must matter that an attacker learns which files exist": "攻击者得知哪些文件存在须会造成危害"
  "nothing else must verify the token before its claims are trusted": "在信任令牌中的声明之前，须没有其他代码验证该令牌"
  "the application must hold a page or a file that it does not serve directly": "应用程序中须有不直接对外提供的页面或文件"
  "the application must know its users by a cookie, or by anything else that a browser sends unasked":
    "应用程序须通过 Cookie 或浏览器自动发送的其他凭据识别用户"
  "the library must be a version, or be set up, to make any class that a document names":
    "该库的版本或配置须允许创建文档中指定的任意类"
  "the program must be a shell, or have an option that runs a command": "该程序须是 shell，或带有可执行命令的选项"
  "the program must heed a variable of its environment that the input can name, such as `LD_PRELOAD`":
    "该程序须会读取输入所能指定的环境变量，例如 `LD_PRELOAD`"
