# What the engine could not tell.
version: 1
phrases:
  "`{name}()`, whose object is of unknown type, must hand the input back": "`{name}()` 所属对象的类型未知，它须把输入传回"
  "one of the many ways by which it gets there must lack the defence that this sink needs":
    "在它到达此处的众多途径中，须有一条缺少此处所需的防护"
  "the template that it went through before must have printed it unescaped": "它先前经过的模板须未经转义就将其输出"
  "the message that starts the response must say that it is HTML": "开始响应的消息须声明内容为 HTML"
  "the response, which holds only data, must be sent as HTML": "该响应只含数据，它须以 HTML 类型发送"
  "the settings must also serve a client, which does not check the peer's certificate afterwards":
    "这些设置须同时用于客户端，且该客户端事后不校验对端证书"
  "this line of plain text must be printed into a page, and not to a terminal or a log":
    "这行纯文本须输出到页面，而不是终端或日志"

  "the function also has a way without that": "该函数也有不这样做的分支"
  "{function} is named like a check, but its code was not found": "{function} 的名字像是校验，但未找到其代码"
  "it is tested by a pattern that could not be read": "它经过一个无法读取的模式的检查"
  "{function} is named like a defence, but its code was not found": "{function} 的名字像是防护措施，但未找到其代码"
  "{function} is empty unless the client addresses the server as a proxy": "除非客户端把服务器当作代理来访问，否则 {function} 为空"
  "{function}() may put something else in its place": "{function}() 可能用别的值取代它"
  "{function} may read an entry that the server fills in": "{function} 读取的可能是由服务器填写的条目"
  "{function} rewrites it by a table that could not be read": "{function} 按一张无法读取的表改写它"
  "{function} runs a template that may escape it or leave it out": "{function} 运行的模板可能会转义或略去它"
  "it goes through more checks and changes than could be kept apart": "它经过的校验和变换太多，无法逐一区分"
  "it is only a key, of an array whose values were all replaced": "它只是数组的键，而该数组的值已全部被替换"
  "it is rewritten by a pattern that could not be read": "它被一个无法读取的模式改写"
  "the function that replaces each match may give it back as it was": "替换每个匹配项的函数可能将其原样返回"
  "the project's `{name}` does not hand it back as it is": "项目中的 `{name}` 不会将其原样传回"
  "the host is checked only in an altered copy of it": "仅在它的一个经过改动的副本中检查了主机"
  "a cache must show the page to others, since no link sets a header for its victim":
    "须有缓存把该页面展示给他人，因为链接无法替受害者设置请求头"
  "the page that includes this one must pass input in that parameter":
    "包含本页面的页面须在该参数中传入输入"
