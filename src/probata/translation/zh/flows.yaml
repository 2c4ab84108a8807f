# What the flow engine and the refuter say.
version: 1
phrases:
  # What joins other phrases
  "{text}": "{text}"
  "{phrase}.": "{phrase}。"
  "{first} {more}": "{first} {more}"
  "{first}; {more}": "{first}；{more}"
  "{first}, but {objection}": "{first}，但 {objection}"

  # Rulings
  "No sanitizer, guard, constant or dead branch stands between the input and the sink.":
    "输入与危险操作之间没有净化、校验、常量或不可达分支。"
  "The nearest thing to a defence fails: {phrase}.": "最接近防护的措施并未奏效：{phrase}。"
  "The input passes through several calls or objects that could not be followed, and may not come out.":
    "输入经过了多个无法追踪的调用或对象，未必能够传出。"
  "The call is reachable, and none of its arguments makes it safe.": "该调用可达，且没有任何参数能使其安全。"
  "No name near it suggests that security rests on it.": "从附近的命名来看，它并未用于安全目的。"

  # Preconditions
  "Precondition: {phrase}.": "前提条件：{phrase}。"
  "an attacker must first get the data into the store or service that it is read from":
    "攻击者须先把数据写入所读取的存储或服务"
  "an attacker must control the command line, the environment or standard input":
    "攻击者须能控制命令行、环境变量或标准输入"
  "a caller must pass untrusted text, and no call of the function was found":
    "调用方须传入不可信的文本，而未发现对该函数的调用"
  "the route must accept a path that starts with `//`": "路由须接受以 `//` 开头的路径"
  "the base that it follows must end before the host does": "它前面的基础地址须在主机名结束之前结束"

  # Why a defence fails
  "it is decoded afterwards": "之后又被解码"
  "that does not protect this sink": "这保护不了此处的危险操作"
  "it then stands between other quotes, which undo that":
    "随后又被放入另一对引号中，防护因此失效"
  "it does not stand between quotes": "它并不在引号之内"
  "an absolute path needs no `..`": "绝对路径无需 `..`"
  "browsers read `/\\` as `//`": "浏览器会把 `/\\` 当作 `//`"
  "the browser runs this attribute's value after it undoes the escaping":
    "浏览器会先还原转义，再执行该属性的值"
  "in a script it needs no markup": "在脚本中无需标记即可注入"
  "in an attribute without quotes a space is enough":
    "在不带引号的属性中，一个空格就足以注入"
  "a backslash of the input's own undoes that": "输入自带的反斜杠会抵消该转义"
  "this database takes no backslash for an escape": "该数据库不把反斜杠当作转义符"
  "PHP runs what `{$…}` holds between double quotes": "PHP 会执行双引号中 `{$…}` 的内容"
  "that name can be `..`": "该名称可以是 `..`"
  "the folder above must hold something by the same name": "上一级目录中须有同名的内容"
  "one word or number is enough to name a host": "一个单词或数字就足以指定主机"
  "it can still hold the quote that ends this attribute": "它仍可包含结束该属性的引号"
  "it can still end the script's string": "它仍可结束脚本中的字符串"

  # Checks and transforms
  "it must be one plain string literal": "它必须是单个普通的字符串字面量"
  "the text before the input fixes the host": "输入之前的文本已固定了主机"
  "its host must be one that the program chose": "其主机必须是程序指定的主机之一"
  "it must start with a fixed host or path": "它必须以固定的主机或路径开头"
  "it must be one of the members of {code}": "它必须是 {code} 的成员之一"
  "compares the path before `..` is resolved": "在解析 `..` 之前就比较了路径"
  "compares characters, so a sibling folder with a longer name passes": "按字符比较，名称更长的同级目录也能通过"
  "accepts any host whose name merely ends the same way": "只要主机名的结尾相同就会被接受"
  "keeps the path inside its folder": "路径被限制在其目录之内"
  "keeps the normalised path inside its folder": "规范化后的路径被限制在其目录之内"
  "the condition is always true, so the input never gets there": "该条件恒为真，输入不会到达此处"
  "the condition is always false, so the input never gets there": "该条件恒为假，输入不会到达此处"
  "it is empty on this branch": "在该分支上它为空"
  "it must equal a value that the program chose": "它必须等于程序指定的值"
  "the input only chooses among the program's own values": "输入只用于在程序自有的值中做选择"
  "the route has no variables, so the request's path is fixed": "路由不含变量，请求路径是固定的"
  "the declared type of `{name}` admits no free text": "`{name}` 声明的类型不允许任意文本"
  "`{name}` must match its declared pattern": "`{name}` 必须匹配其声明的模式"
  "the route's converter admits no free text in `{name}`": "路由转换器不允许 `{name}` 含任意文本"
  "the route's pattern narrows `{name}`": "路由的模式限制了 `{name}` 的取值"
  "a template string hands it over as a value, not as text": "模板字符串将其作为值而非文本传递"
  "only checks that it starts with {texts}": "只校验了它是否以 {texts} 开头"
  "only checks how it starts": "只校验了它的开头"
  "it cannot start with {texts}": "它不能以 {texts} 开头"
  "it must end with {texts}": "它必须以 {texts} 结尾"
  "it is turned away if it holds {texts}": "它含有 {texts} 时会被拒绝"
  "its characters must be among those listed": "其字符必须在列出的范围之内"
  "it must be one of a set of values that the input does not choose": "它必须属于一组不受输入控制的值"
  "it must match a pattern": "它必须匹配指定的模式"
  "the pattern is not anchored at both ends": "该模式没有同时锚定首尾"
  "it is turned into a number": "它已被转换为数值"
  "its quotes are doubled": "其中的引号被写成两个"
  "its line breaks are escaped": "其中的换行符已被转义"
  "it is split at every `{text}`": "它在每个 `{text}` 处被拆分"
  "only the last part of the path is kept": "只保留了路径的最后一段"
  "an absolute path replaces the folder that it is joined to": "绝对路径会取代与之拼接的目录"
  "it has each {texts} escaped": "其中的每个 {texts} 都已被转义"
  "only swaps {texts} for {others}": "只是把 {texts} 替换为 {others}"
  "{texts} is taken out of it": "其中的 {texts} 已被去除"
  "one pass that takes out {texts} can leave another behind": "只去除一遍 {texts}，仍可能留下新的一处"
  "any character that the pattern lists": "模式所列的任一字符"
  "`{text}` or {others}": "`{text}` 或 {others}"
  "it is checked only under a condition": "仅在某个条件成立时才检查它"
  "a defence that holds in some runs only must not apply": "仅在部分运行中生效的防御须未生效"
  "the functions that hand it on through shared state must run in that order, on the same objects": "经共享状态传递它的各函数须按此顺序在同一批对象上运行"
  "the part of the object that holds the input must be the part that is used": "对象中持有输入的部分须正是被使用的部分"
  "a caller or a setting must ask for it": "须由调用方或某项设置主动开启"

  # Steps
  "the parameter `{name}` of {function}()": "{function}() 的参数 `{name}`"
  "passed to {function}()": "传入 {function}()"
  "returned by {function}()": "由 {function}() 返回"
  "{function}() keeps it in `{name}`": "{function}() 将其存入 `{name}`"
  "{function}() keeps it in the field `{name}`": "{function}() 将其存入字段 `{name}`"
  "put into a string": "拼入字符串"
  "reaches the sink": "到达危险操作"
  "no run of dots is left of it": "其中不再留有连续的点"
  "only what follows the last `{text}` is kept": "只保留最后一个 `{text}` 之后的部分"
  "a host's name holds no slash":
    "主机名不含斜杠"
