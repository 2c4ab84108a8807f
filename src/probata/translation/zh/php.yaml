# PHP's rules, and what the library models in `catalog/php` say.
version: 1
rules:
  file-inclusion:
    title: 文件包含
    why: 输入决定了 `include` 或 `require` 运行哪个文件。控制该输入的人可以运行服务器上的任意脚本，或含有其代码的日志和上传文件，还能借助 PHP 的过滤器读取其他文件。
    fix: 根据请求给出的键，从固定列表中选择文件。
  variable-injection:
    title: 由请求设置的变量
    why: "`extract` 会把传入的每个键都变成变量。发送请求的人可以覆盖作用域内的任意变量，例如路径、查询语句或表示已登录的标志。"
    fix: 按名称逐个读取预期的键。
phrases:
  # `note`
  "{function} admits only a list of columns": "{function} 只允许列名列表"
  "{function} admits only harmless schemes": "{function} 只允许无害的 URL 协议"
  "{function} escapes double quotes but not single ones": "{function} 转义了双引号，但未转义单引号"
  "{function} escapes tags but not every quote": "{function} 转义了标签，但未转义所有引号"
  "{function} escapes what would start another command": "{function} 转义了可开启另一条命令的字符"
  "{function} keeps it on the site's own host": "{function} 将其限制在本站的主机上"
  "{function} keeps the characters of an e-mail address": "{function} 只保留电子邮件地址可用的字符"
  "{function} takes out tags but leaves quotes": "{function} 去除了标签，但保留了引号"

  "passed to the included file": "传入被包含的文件"

  # Why a defence fails.
  "the script runs that string as code": "脚本会把该字符串当作代码运行"
  "XPath has no escapes": "XPath 没有转义语法"
  "it can still add rules to the style sheet": "它仍能向样式表添加规则"
  "it still chooses the name of a tag or an attribute": "它仍能决定标签名或属性名"
  "a backslash at its end still undoes the closing quote": "其末尾的反斜杠仍会使结束引号失效"

  # `because` and `given`
  "a backslash must be an escape there, and more input must follow": "反斜杠在该处须是转义符，且其后须还有其他输入"
  "styles that an attacker writes must be able to leak or disguise part of the page": "攻击者写入的样式须能泄露或伪装页面的部分内容"
  "the text after that name must do harm as a script, a handler or an address": "该名称之后的文本须能作为脚本、事件处理器或地址造成危害"
  "the address must be decoded, or hold a character that browsers leave unencoded": "该地址须经过解码，或含有浏览器不会编码的字符"
  "the function that sets the global variable must run earlier in the same request": "设置该全局变量的函数须在同一请求中先行运行"
  "the call says which classes may be made": "该调用指明了允许构造哪些类"
  "PHP must be older than 8.0, which stopped running an assertion's text": "PHP 须低于 8.0（该版本起不再执行断言中的文本）"
