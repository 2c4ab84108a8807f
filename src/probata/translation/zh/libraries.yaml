# What the library models in `catalog/python` say.
version: 1
phrases:
  # `note`
  "{function} accepts only what the application itself signed": "{function} 只接受应用程序自己签名的内容"
  "{function} accepts only what the key's holder wrote": "{function} 只接受密钥持有者写入的内容"
  "{function} admits no punctuation or spaces": "{function} 不允许标点和空格"
  "{function} admits only a host's name or address": "{function} 只允许主机名或主机地址"
  "{function} admits only a word with no free text": "{function} 只允许不含任意文本的单词"
  "{function} admits only an address": "{function} 只允许地址"
  "{function} admits only digits": "{function} 只允许数字字符"
  "{function} admits only numbers": "{function} 只允许数值"
  "{function} admits only one file name": "{function} 只允许单个文件名"
  "{function} admits only plain strings": "{function} 只允许普通字符串"
  "{function} admits only the listed hosts": "{function} 只允许列出的主机"
  "{function} checks only that it is well formed": "{function} 只校验了格式是否正确"
  "{function} compares the path before `..` is resolved": "{function} 在解析 `..` 之前就比较了路径"
  "{function} encodes it in harmless characters": "{function} 将其编码为无害的字符"
  "{function} escapes it for HTML": "{function} 对其做了 HTML 转义"
  "{function} escapes it for a distinguished name": "{function} 按可分辨名称（DN）的规则对其做了转义"
  "{function} escapes it for a script's string": "{function} 按脚本字符串的规则对其做了转义"
  "{function} escapes it for an LDAP filter": "{function} 按 LDAP 过滤器的规则对其做了转义"
  "{function} escapes its cells for HTML": "{function} 对其单元格做了 HTML 转义"
  "{function} escapes its line breaks": "{function} 转义了其中的换行符"
  "{function} escapes its quotes": "{function} 转义了其中的引号"
  "{function} fails on any free text": "{function} 遇到任意文本就会报错"
  "{function} has the driver quote it": "{function} 交由数据库驱动为其加引号"
  "{function} is not made to stop markup": "{function} 并非为拦截标记而设计"
  "{function} keeps only a plain file name": "{function} 只保留普通的文件名"
  "{function} keeps only letters and digits and hyphens": "{function} 只保留字母、数字和连字符"
  "{function} keeps only one file name": "{function} 只保留单个文件名"
  "{function} keeps only the last part of the path": "{function} 只保留路径的最后一段"
  "{function} keeps only the letters, digits and dots of one file name":
    "{function} 只保留单个文件名中的字母、数字和点"
  "{function} keeps the path inside the served folder": "{function} 将路径限制在对外提供的目录之内"
  "{function} leaves `..` in a path": "{function} 会保留路径中的 `..`"
  "{function} makes it a plain string": "{function} 将其转为普通字符串"
  "{function} makes it match only itself": "{function} 使其只能按字面匹配"
  "{function} makes it one SQL literal": "{function} 将其转为单个 SQL 字面量"
  "{function} makes it one shell word": "{function} 将其转为单个 shell 参数"
  "{function} makes it safe": "{function} 使其不再有害"
  "{function} percent-encodes it": "{function} 对其做了百分号编码"
  "{function} quotes it as a name": "{function} 将其作为标识符加了引号"
  "{function} refuses a path that leaves the folder": "{function} 会拒绝超出该目录的路径"
  "{function} resolves `..`": "{function} 会解析 `..`"
  "{function} sets a content type that is not HTML": "{function} 设置了非 HTML 的内容类型"
  "{function} sets a content type that may not be HTML": "{function} 设置的内容类型未必是 HTML"
  "{function} splits it at every line break": "{function} 在每个换行符处将其拆分"
  "{function} takes off any leading slash": "{function} 去掉了开头的斜杠"
  "{function} takes out the markup that can run script": "{function} 去除了能运行脚本的标记"
  "{function} turns away absolute paths": "{function} 会拒绝绝对路径"
  "{function} turns it into a value that holds no free text": "{function} 将其转为不含任意文本的值"
  "{function} writes it as data": "{function} 将其作为数据写出"

  # `because`
  "`--` ends the options before it": "它前面的 `--` 已结束选项解析"
  "members that would leave the folder are refused": "会超出目标目录的成员均被拒绝"
  "the call says that security does not rest on it": "该调用已声明不用于安全目的"
  "the extraction filter refuses members that would leave the folder": "解压过滤器会拒绝超出目标目录的成员"
  "the response's content type is not HTML": "响应的内容类型不是 HTML"
  "the safe loader builds only plain data": "安全加载器只构造纯数据"
  "the sandbox keeps a template from reaching Python's internals": "沙箱使模板无法访问 Python 的内部对象"
  "with `weights_only` it builds only tensors and plain data":
    "启用 `weights_only` 后只会构造张量和纯数据"

  # `given`
  "PyTorch must be older than 2.6, which made `weights_only` the default":
    "PyTorch 须低于 2.6（该版本起默认启用 `weights_only`）"
  "PyYAML must be older than 5.4, in which the full loader stopped calling functions":
    "PyYAML 须低于 5.4（该版本起完整加载器不再调用函数）"
  "SQLAlchemy must be older than 1.3, which stopped taking a plain string as SQL":
    "SQLAlchemy 须低于 1.3（该版本起不再把普通字符串当作 SQL）"
  "an attacker must be able to put a file where the path can lead": "攻击者须能在该路径可达的位置放置文件"
  "it reveals only whether a file exists, unless the path is used again":
    "除非该路径还有其他用途，否则只会泄露文件是否存在"
  "lxml must be a version whose `iterparse` resolves external entities by default":
    "所用 lxml 版本的 `iterparse` 须默认解析外部实体"
  "lxml must be older than 5.0, which stopped resolving external entities by default":
    "lxml 须低于 5.0（该版本起默认不再解析外部实体）"
  "numexpr must be older than 2.8.6, which began to screen expressions":
    "numexpr 须低于 2.8.6（该版本起会检查表达式）"
  "the context must be a client's": "该上下文须用于客户端"
  "the framework must be a version that lets line breaks into a header": "所用框架版本须允许头部中出现换行符"
  "the loader must be one that calls functions, as `FullLoader` does before PyYAML 5.4":
    "所用加载器须会调用函数，例如 PyYAML 5.4 之前的 `FullLoader`"
  "the log must be rendered for a console, and not as JSON": "日志须以控制台格式而非 JSON 输出"
  "the server must be one that lets line breaks into a header": "所用服务器须允许头部中出现换行符"
  "there must be an entry below the intended one that the input should not reach":
    "预期条目之下须存在不应被该输入访问的条目"
  "the input must be allowed to be thousands of characters long": "输入须可以长达数千个字符"
  # `given`, and the calls that were resolved by a name
  "an object that leads to something secret must be among the values": "所填入的值中须有能通向机密的对象"
  "the file that it is written to must be imported or run": "被写入的文件须被导入或运行"
  "someone else must be able to write the document": "他人须能改写该文档"
  "someone other than its author must be shown the text": "该文本须被展示给其作者以外的人"
  "the object, whose type is not known, must be of the class {name}": "该对象类型未知，须为 {name} 类的实例"
  "the object is taken to be of the class {name}": "假定该对象是 {name} 类的实例"
  "someone else must be able to choose the text": "他人须能决定该文本"
  "a caller must put the result in a page": "调用方须将结果放入页面"
  "under the root no `..` is left of it": "置于根目录之下后不再留有 `..`"
  "{function} is the address as it was sent on one line": "{function} 是按原样发送的地址，只有一行"
  "{function} admits any text as the zone of an IPv6 address, after its `%`": "{function} 允许 IPv6 地址中 `%` 之后的区域部分为任意文本"
  "{function} puts quotes around it, and leaves those that it holds": "{function} 只在两侧加上引号，不处理其中的引号"
