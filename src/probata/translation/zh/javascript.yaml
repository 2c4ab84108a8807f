# What the JavaScript front end and the models in `catalog/javascript` say.
version: 1
rules:
  prototype-pollution:
    title: 原型污染
    why: >-
      输入决定了取得某个对象所用的键，随后程序又向该对象写入属性。当键为 `__proto__` 时，写入的是所有对象共享的原型，
      控制输入的人因此可以给每个对象添加属性，例如程序所信任的某个标志。
    fix: 拒绝 `__proto__`、`constructor` 和 `prototype` 这几个键，或把数据存放在 `Map` 或由 `Object.create(null)` 创建的对象中。
phrases:
  "it is a copy of {name} {version}, and counts as a dependency": "该文件是 {name} {version} 的副本，按依赖处理"
  "it is minified; audit the source that it was made from": "该文件已被压缩；请审计生成它的源代码"
  "{function} decodes it": "{function} 会将其解码"
  "{function} is percent-encoded by the browser": "{function} 已由浏览器进行百分号编码"
  "{function} is read in the browser, and not on a server": "{function} 在浏览器中读取，而不是在服务器上"
  "{function} takes off every leading `..`": "{function} 会去掉开头的所有 `..`"
  "{function} takes out the operators of a query": "{function} 会去除查询运算符"
  "{function} turns away `__proto__`": "{function} 会拒绝 `__proto__`"
  "with `root`, a path that leaves the folder is refused": "指定 `root` 后，超出该目录的路径会被拒绝"
  "the sender of the message is checked": "已检查消息的发送方"
  "only a part of the sender's origin is checked": "只检查了发送方来源的一部分"
  "the path must lead to a template": "该路径须指向某个模板"
  "the object must be a MongoDB collection, or one that takes the same operators": "该对象须为 MongoDB 集合，或支持相同运算符的对象"
  "the token must not be verified elsewhere before what it says is trusted": "在信任令牌内容之前，该令牌须未在别处得到验证"
  "{function} keeps the path inside its folder": "{function} 会将路径限制在其目录之内"
  "{function} lists only what is in the folder": "{function} 只会列出该目录中的条目"
  "{function} takes off every leading `/`": "{function} 会去掉开头的所有 `/`"
  "{function} leaves one `/` at its start": "{function} 会使其开头只留一个 `/`"
  "{function} takes out every `..`": "{function} 会去除所有 `..`"
  "{function} takes each `'` out of the quotes": "{function} 会将每个 `'` 转义到引号之外"
  "{function} turns away a leading `-`": "{function} 会拒绝以 `-` 开头的值"
  "{function} turns away a leading `..`": "{function} 会拒绝以 `..` 开头的值"
  "{function} turns away `..`": "{function} 会拒绝 `..`"
  "{function} turns away `__proto__`, and not the way through `constructor.prototype`": "{function} 会拒绝 `__proto__`，但挡不住经由 `constructor.prototype` 的途径"
