version: 1
phrases:
  "what `{name}()` gives must hold the input, and not be a record that was found by it":
    "`{name}()` 的结果须含有该输入，而不是凭它查到的记录"
  "It is put into the text here, which is used at {path}:{line}.":
    "输入在此处被拼入文本，该文本用于 {path}:{line}。"
  "the client's own transport, which looks at the address, must let it through":
    "客户端自己的传输层会检查地址，它须放行该地址"
  "a framework must call the function with a request, as what it reads suggests":
    "须有某个框架以请求为参数调用该函数，其读取的内容表明如此"
  "{function} makes it an attribute's value":
    "{function} 使其成为属性的值"
  "{function} admits only a kind of object that no client can send":
    "{function} 只放行客户端无法发送的一类对象"
