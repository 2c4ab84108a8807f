# What is said of C, C# and Rust, and of their libraries.
version: 1
phrases:
  "a binder chooses the types that may be made": "由绑定器决定可以创建哪些类型"
  "it is parsed as a type that admits no free text": "它被解析为不接受任意文本的类型"
  "its declared type admits no free text": "其声明的类型不接受任意文本"
  "the project must use Entity Framework 6 and not its Core": "项目必须使用 Entity Framework 6，而不是其 Core 版本"

  # `note`
  "{function} admits only a path on this site": "{function} 只接受本站的路径"
  "{function} admits only a version's number": "{function} 只接受版本号"
  "{function} stands for a loop that replaces some of its characters": "{function} 代表一个替换其部分字符的循环"
  "{function} stands for code that looks for dots among its characters": "{function} 代表在其字符中查找点号的代码"
  "{function} starts with a question mark": "{function} 以问号开头"
  "{function} takes out its line breaks": "{function} 去掉了其中的换行符"
