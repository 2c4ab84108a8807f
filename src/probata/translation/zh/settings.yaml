# Settings and targets that are refused.
version: 1
phrases:
  "Did you mean {name}?":
    "是否想写 {name}？"
  "Use one of: {names}.":
    "请使用以下之一：{names}。"
  "{value} is not {noun}. {remedy}":
    "{value} 不是{noun}。{remedy}"
  "{value} is not text. Use a string or a list of strings.":
    "{value} 不是文本。请使用字符串或字符串列表。"
  "{value} is not a path. Name a file.":
    "{value} 不是路径。请指定文件。"
  "{value} is neither on nor off. Use true or false.":
    "{value} 既不是开也不是关。请使用 true 或 false。"
  "{value} is not a time limit. Use a number of seconds above 0.":
    "{value} 不是时限。请使用大于 0 的秒数。"
  "{value} is not a cost. Use a number of dollars above 0, such as 0.40.":
    "{value} 不是费用。请使用大于 0 的美元数，例如 0.40。"
  "{value} is not a price. Give dollars for a million tokens as IN,OUT: 3,15.":
    "{value} 不是价格。请按 IN,OUT 给出每百万 token 的美元数，例如 3,15。"
  "{value} is not a language of the reports. Use en or zh.":
    "{value} 不是报告支持的语言。请使用 en 或 zh。"
  "a level":
    "级别"
  "a category":
    "类别"
  "a severity for {rule}":
    "适用于 {rule} 的严重程度"
  "{value} is not a pattern. Write it as in .gitignore, such as 'build/'.":
    "{value} 不是匹配模式。请按 .gitignore 的写法，例如 'build/'。"
  "{path} does not exist. Check the path.":
    "{path} 不存在。请检查路径。"
  "{value} is not a number of {things}. Use a whole number, 1 or more.":
    "{value} 不是{things}的数量。请使用不小于 1 的整数。"
  "processes":
    "进程"
  "tokens":
    "词元"
  "requests":
    "请求"
  "that is not a model. Write PROVIDER:ID, such as openai:my-model.":
    "这不是模型名称。请写成 PROVIDER:ID，例如 openai:my-model。"
  "that is not a server's address. Use http(s)://HOST/PATH, with no login or query.":
    "这不是服务器地址。请使用 http(s)://HOST/PATH，且不含登录信息或查询参数。"
  "{file}: {name} lies outside the project. Name it with an option instead.":
    "{file}：{name} 位于项目之外。请改用命令行选项指定。"
  "only and skip together leave no category to audit. Drop one of them.":
    "only 与 skip 同时使用后没有可审计的类别。请去掉其中之一。"
  "{name} is not a setting. {remedy}":
    "{name} 不是设置项。{remedy}"
  "{file}: {name} is not a setting. {remedy}":
    "{file}：{name} 不是设置项。{remedy}"
  "{file}: {name} is set twice. Keep one.":
    "{file}：{name} 设置了两次。请只保留一个。"
  "{file}: {name} cannot be set by the audited tree. Use --{name}.":
    "{file}：被审计的代码库不能设置 {name}。请使用 --{name}。"
  "{setting}: {problem}":
    "{setting}：{problem}"
  "{file} is not read in that letter case. Rename it to {name}.":
    "{file} 的大小写不对，不会被读取。请改名为 {name}。"
  "{file} is binary or too large. Save it as a short TOML file.":
    "{file} 是二进制文件或过大。请保存为简短的 TOML 文件。"
  "{file} cannot be read: {cause}. Check its permissions.":
    "无法读取 {file}：{cause}。请检查其权限。"
  "{file} is not valid TOML: {cause}. Mend it, or ignore it with --untrusted.":
    "{file} 不是有效的 TOML：{cause}。请修正，或用 --untrusted 忽略它。"
  "{file}: tool.probata is not a table. Put the settings under [tool.probata].":
    "{file}：tool.probata 不是表。请把设置放在 [tool.probata] 之下。"
  "{file}: version {version} is not known. Write version = {known}, or upgrade Probata.":
    "{file}：无法识别版本 {version}。请写 version = {known}，或升级 Probata。"
  "Only `probata scan` takes a URL, and only GitHub's. Clone it, and name its folder.":
    "只有 `probata scan` 接受 URL，且仅限 GitHub。请先克隆，再指定其文件夹。"
  "{path} cannot be opened: {cause}. Check the path and its permissions.":
    "无法打开 {path}：{cause}。请检查路径及其权限。"
  "{path} is a pipe, a socket or a device. Save the code to a file, and name that.":
    "{path} 是管道、套接字或设备。请把代码保存为文件，再指定该文件。"
  "Split it, or give a commit range.":
    "请将其拆分，或给出提交范围。"
  "The patch is the combined diff of a merge. Give a commit range instead.":
    "该补丁是合并提交的组合差异。请改为给出提交范围。"
  "Audit its folders one at a time, or pass over some with --exclude.":
    "请逐个审计其中的文件夹，或用 --exclude 跳过一部分。"
  "{path} has more than {n} files and folders.":
    "{path} 中的文件和文件夹超过 {n} 个。"
  "{path} has more than {size} of text.":
    "{path} 中的文本超过 {size}。"
  "The patch is larger than {n} MB.":
    "补丁超过 {n} MB。"
  "The patch's files have more than {n} lines in all.":
    "补丁中的文件总计超过 {n} 行。"
  "The patch is truncated or damaged: its lines do not match its headers.":
    "补丁被截断或已损坏：其内容行与头部不符。"
  "A bare patch cannot be run. Drop --prove, or give a commit range.":
    "单独的补丁无法运行。请去掉 --prove，或给出提交范围。"
  "there is no rule {rule} to disable; `probata rules` lists them":
    "没有可停用的规则 {rule}；`probata rules` 会列出所有规则"
  "there is no rule {rule} to give a severity; `probata rules` lists them":
    "没有可设定严重程度的规则 {rule}；`probata rules` 会列出所有规则"
  "{cause} {advice}":
    "{cause}{advice}"
  "Pass over some with --exclude.":
    "请用 --exclude 跳过一部分。"
  "Give a commit range or --staged, with --exclude.":
    "请给出提交范围或 --staged，并配合 --exclude。"
