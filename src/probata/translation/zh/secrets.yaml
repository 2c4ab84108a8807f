version: 1
rules:
  hardcoded-credential:
    title: 硬编码凭据
    why: 文件中直接写入了密码或签名密钥。任何能读取仓库、其历史或构建产物的人都能使用该凭据。
    fix: 更换该凭据，因为历史记录仍会保留旧值。从环境变量或密钥管理服务读取新凭据，且不要用字面量作为后备值。
  connection-string-password:
    title: 连接字符串中的密码
    why: URL 中含有密码，以及对应的账号和服务器。任何能读到它并能访问该服务器的人都可以登录。
    fix: 修改密码，因为历史记录仍会保留旧值。从环境变量或密钥管理服务读取该 URL 或其中的密码。
  service-token:
    title: 服务令牌
    why: 文件中含有某个服务的令牌或 API 密钥。此类令牌会被自动搜寻，得到它的人可以冒充其所有者。
    fix: 向签发方吊销该令牌，并检查其使用记录。从环境变量或密钥管理服务读取新令牌。
  private-key:
    title: 私钥
    why: 文件中含有私钥。持有副本的人可以冒充其所有者签名或登录，还可能解密发给它的数据。
    fix: 生成新密钥，并在所有信任旧密钥的地方将其吊销。把新密钥保存在仓库之外，在运行时读取。
phrases:
  "The value is a literal, and is no placeholder, hash, name or reference to the environment.": "该值是字面量，不是占位符、哈希、名称或对环境变量的引用。"
  "The key has a body that is neither cut short nor made of filler.": "该密钥的内容既未被截断，也不是填充字符。"
  "The token has its vendor's format, and is no placeholder. It was not tried out.": "该令牌符合其厂商的格式，且不是占位符。未对其进行实际验证。"
  "the value is an example: it is cut short, or made of filler": "该值是示例：它被截断了，或由填充字符构成"
  "this simple value is used in production, and is not only a default": "这个简单的值确实用于生产环境，而不只是默认值"
  "the value is also used outside development": "该值也在开发环境之外使用"
  "the value was copied from a real system, and not made up for the example": "该值复制自真实系统，而不是为示例编造的"
  "the value is a credential, and not an identifier or a digest": "该值是凭据，而不是标识符或摘要"
  "the token is still valid, and is neither public by design nor limited to a sandbox": "该令牌仍然有效，且既非有意公开，也不限于沙箱环境"
  "the key's passphrase is known or can be guessed": "该密钥的口令已泄露或可被猜出"
  "Commit {commit} holds it, and a later one removes it, so it stays in the history.": "提交 {commit} 含有该值，之后的提交又将其删除，因此它仍留在历史记录中。"
  "Removing it is not enough: revoke it, and rewrite or squash the commits that hold it.": "仅删除是不够的：请将其吊销，并改写或压缩含有它的提交。"
  "the time limit passed while the commits were searched for secrets": "在各提交中查找密钥时超时"
  "Revoke it, since every clone has it. Then record that with `probata triage --history`.":
    "每个克隆里都有它，请将其吊销，然后用 `probata triage --history` 记录。"
  "the clone is shallow, so its earlier commits were not searched":
    "这是浅克隆，更早的提交未被搜索"
  "Commit {commit} brought it, and it is still there.":
    "它由提交 {commit} 引入，且至今仍在。"
  "Commit {commit} brought it, and only the history still has it.":
    "它由提交 {commit} 引入，现在只存在于历史记录中。"
