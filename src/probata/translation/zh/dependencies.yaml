version: 1
rules:
  vulnerable-dependency:
    title: 依赖包存在已知漏洞
    why: 已发布版本的缺陷是公开的，而其代码以安装它的程序的权限运行。
    fix: 如有锁文件，修改后请重新生成。若没有修复版本，请更换该依赖包，或避免不可信输入到达有缺陷的功能。
  malicious-dependency:
    title: 恶意依赖包
    why: 该依赖包是为作恶而发布或被篡改的。无论是否有代码导入它，它一经安装就可能在开发者的机器或构建环境中运行。
    fix: 请移除该依赖包，或回退到安全公告未列出的版本。应将所有安装过它的机器视为已被入侵，并更换其上的凭据。
phrases:
  "{name} {version} is affected by {ids}.": "{name} {version} 受 {ids} 影响。"
  "{name} {version} has {count} vulnerabilities, among them {ids}.": "{name} {version} 有 {count} 个漏洞，其中包括 {ids}。"
  "Every version of {name} that `{range}` admits is affected, the latest by {ids}.":
    "`{range}` 允许的每个 {name} 版本都受影响，其中最新的版本受 {ids} 影响。"
  "{id} marks the package as malicious.": "{id} 将该依赖包标记为恶意。"
  "{id} has a CVSS score of {score}.": "{id} 的 CVSS 评分为 {score}。"
  "{id} is labelled {label} by its database.": "{id} 被其数据库标记为 {label}。"
  "{id} has no rating, and counts as medium.": "{id} 没有评级，按 medium 计。"
  'Its summary reads "{code}".': "其摘要为“{code}”。"
  "The package is imported in {path}.": "{path} 导入了该依赖包。"
  "No import of the package was found, but another package or a command may run it.":
    "未发现对该依赖包的导入，但其他依赖包或命令仍可能运行它。"
  "Whether the code imports the package is not known.": "无法确定代码是否导入了该依赖包。"

  "The call graph reaches {symbol}, which {id} names as flawed.": "调用图可到达 {symbol}，{id} 指出该函数有缺陷。"
  "The code calls {symbol}, which {id} names as flawed. The way there from `main` is not known.":
    "代码调用了 {symbol}，{id} 指出该函数有缺陷。从 `main` 到该处的路径未知。"
  "A test calls {symbol}, which {id} names as flawed.": "有测试调用了 {symbol}，{id} 指出该函数有缺陷。"
  "The code may call {symbol}, which {id} names as flawed: the method's name fits, and its receiver's type is not known.":
    "代码可能调用了 {symbol}，{id} 指出该函数有缺陷：方法名相符，但其接收者的类型未知。"
  "It also calls flawed functions of {ids}.": "代码还调用了 {ids} 中有缺陷的函数。"
  "It or its tests may call flawed functions of {ids}.": "代码或其测试可能调用了 {ids} 中有缺陷的函数。"
  "No call of the flawed functions of {ids} was found in the Go code that was read. The code of dependencies is not read, and may call them.":
    "在已读取的 Go 代码中未发现对 {ids} 中有缺陷函数的调用。依赖包的代码未被读取，仍可能调用它们。"
  "Calls were not checked for {ids}.": "未针对 {ids} 检查调用。"

  "No version is known to fix {ids}.": "尚无已知能修复 {ids} 的版本。"
  "Upgrade {name} from {version} to {later}.": "请将 {name} 从 {version} 升级到 {later}。"
  "No version after {version} is known to fix {ids}.": "{version} 之后尚无已知能修复 {ids} 的版本。"
  "{count} vulnerabilities in {version} have no known fix.": "{version} 中有 {count} 个漏洞尚无已知修复。"

  "The version is exact, and an advisory that is not withdrawn covers it.": "该版本是确切版本，且在未撤回的安全公告的影响范围内。"
  "The version is open, and advisories that are not withdrawn cover all that it can be.":
    "版本未固定，且其所有可能的版本都在未撤回的安全公告的影响范围内。"
  "conda's package must be the one that has this name on PyPI": "conda 的依赖包须与 PyPI 上的同名依赖包相同"
  "the build must use the module, since go.sum also lists some that it does not": "构建须使用该模块，因为 go.sum 也会列出未被使用的模块"
  "Whether the flawed function is called was not checked.": "未检查有缺陷的函数是否被调用。"
  "the build must use the profile that lists the package": "构建须使用列出该依赖包的 profile"
  "the package is only for development, so an attacker must reach a build or a developer":
    "该依赖包仅用于开发，攻击者须能触及构建环境或开发者"
  "something must depend on the package, since this entry only chooses its version":
    "须有其他组件依赖该包，因为此条目只是选定其版本"

  "OSV advisories for {ecosystem}, dated {day}, {days} days old": "{ecosystem} 的 OSV 安全公告，日期为 {day}，距今 {days} 天"
  "OSV advisories for {ecosystem}, dated {day}, 1 day old": "{ecosystem} 的 OSV 安全公告，日期为 {day}，距今 1 天"
  "there is no OSV snapshot for {ecosystem}; run `probata db update`": "没有 {ecosystem} 的 OSV 快照；请运行 `probata db update`"
  "the OSV snapshot for {ecosystem} cannot be read; run `probata db update`":
    "无法读取 {ecosystem} 的 OSV 快照；请运行 `probata db update`"
  "--osv has no records for {ecosystem}; add them, or run `probata db update` instead":
    "--osv 中没有 {ecosystem} 的记录；请添加这些记录，或改为运行 `probata db update`"
  "{name} has advisories, but {version} cannot be compared with their versions": "{name} 有安全公告，但 {version} 无法与公告中的版本比较"

  "invalid {syntax}: {code}": "{syntax} 无效：{code}"
  "invalid {syntax}: it is nested too deeply": "{syntax} 无效：嵌套过深"
  "unexpected content: {code}": "内容不符合预期：{code}"
  "line {line} is not a requirement": "第 {line} 行不是依赖声明"
  "{code} is not a requirement": "{code} 不是依赖声明"
  "line {line} is not in the format of this file": "第 {line} 行不符合该文件的格式"
  "line {line} declares an XML entity, which is not expanded": "第 {line} 行声明了 XML 实体，不予展开"
  "the entry at line {line} has no version": "第 {line} 行的条目没有版本"
  "the block at line {line} is not closed": "第 {line} 行的块没有闭合"
  "it has no lockfileVersion": "缺少 lockfileVersion"
  "its root element is not <{tag}>": "根元素不是 <{tag}>"
