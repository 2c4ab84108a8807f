# Fields that a change lets a client set.
version: 1
rules:
  privileged-field-added:
    title: 特权字段被开放给客户端
    why: 任何能发送该请求的人现在都可以指定这个值，无论页面上是否显示该字段。
    fix: 请移除该字段或将其设为只读，改由服务端赋值。如果部分用户可以设置它，请为他们单独声明，并先检查其角色。
phrases:
  "The change lets a client set `{field}`.": "此次变更允许客户端设置 `{field}`。"
  "The change lets a client set `{field}` through `{name}`.": "此次变更允许客户端通过 `{name}` 设置 `{field}`。"
  "The change lets a client set any field, where a list stood.": "此次变更允许客户端设置任意字段，而原先有字段列表加以限制。"
  "By its name, it confers a privilege.": "从名称看，它会授予权限。"
  "By its name, it says whose the record is.": "从名称看，它表示记录的归属。"
  "By its name, it says that the account was verified.": "从名称看，它表示账号已通过验证。"
  "By its name, it holds a balance.": "从名称看，它保存的是余额。"
  "Before the change, line {line} kept it out.": "变更之前，第 {line} 行将它排除在外。"
  "It is taken by {routes}.": "{routes} 会接收它。"
  "It is taken by {routes} and {n} more.": "{routes} 以及另外 {n} 处会接收它。"
  "It is not read-only, and no check of it or of a role was found on the way.": "它不是只读字段，沿途也没有发现针对它或针对角色的检查。"
  "it must be given a client's input, and no such use was found": "该声明必须用于接收客户端输入，但未找到这样的用法"
  "the field must confer a privilege, or say whose the record is": "该字段必须会授予权限，或表示记录的归属"
  "a user with the role that its routes demand must not be meant to set it": "具备其路由所要求角色的用户，必须本不应设置该字段"
  "the code that tests or sets this field must let a client's value through": "检查或设置该字段的代码必须会放行客户端提供的值"
  "the field must be stored, and no code that reads it was found": "该字段必须会被保存，但未找到读取它的代码"
  "a route must lead to the code that takes it, and none was found": "必须有路由通向接收它的代码，但未找到这样的路由"
  "the route must store what it is sent": "该路由必须会保存收到的内容"
  "the object that holds it must be stored with its parts": "包含它的对象必须连同其嵌套内容一起保存"
  "the view must choose it for a request that changes data": "视图必须在修改数据的请求中选用该声明"
  "the view's own checks must admit a user who should not set it": "视图自身的检查必须会放行不应设置该字段的用户"
  "the schema's constructor must leave it in": "该模式的构造函数必须保留此字段"
  "the model that it is stored in must let it be filled": "保存它的模型必须允许批量填充该字段"
  "the record that is filled must be of this model": "被填充的记录必须属于该模型"
  "the client must fill the parameter, and not the program's resolver": "该参数必须由客户端填充，而不是由程序自己的解析器提供"
  "it must confer more than `{field}`, whose place it takes": "它授予的权限必须多于被它取代的 `{field}`"
  "a list of fields that could not be read must make no difference to it": "未能读取的字段列表必须对该字段没有影响"
