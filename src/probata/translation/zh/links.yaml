# GitHub links: how one was fetched, and why one was not.
version: 1
phrases:
  "{repository} at {commit}, {way}": "{repository}（{commit}），{way}"
  "downloaded through GitHub's API": "通过 GitHub API 下载"
  "from a shallow clone, since {reason}": "来自浅克隆，因为{reason}"
  "the API's rate limit was reached": "已达到 API 的频率上限"
  "the API cut the list of files short": "API 返回的文件列表不完整"
  "the API did not give all that was asked for": "API 未返回全部所需内容"
  "a request to the API kept failing": "对 API 的请求持续失败"
  "the repository is too large to download file by file": "仓库过大，不宜逐个下载文件"
  "named as a binary file, and not downloaded": "从名称看是二进制文件，未下载"
  "a name that cannot be saved safely": "文件名不安全，无法保存"
  "cannot be saved: {error}": "无法保存：{error}"

  "The repository {name} does not exist, or is private.": "仓库 {name} 不存在，或者是私有仓库。"
  "The repository {name} is empty. Push some code first.": "仓库 {name} 是空的。请先推送代码。"
  "The repository {name} has no branch, tag or commit {ref}.":
    "仓库 {name} 中没有名为 {ref} 的分支、标签或提交。"
  "The repository {name} has no pull request {number}.": "仓库 {name} 中没有编号为 {number} 的拉取请求。"
  "The repository {name} has no folder {path}.": "仓库 {name} 中没有文件夹 {path}。"
  "The repository {name} is too large: the limit is {bound}.": "仓库 {name} 过大：上限为 {bound}。"
  "The repository {name} is too large: the limit is {n} files.": "仓库 {name} 过大：上限为 {n} 个文件。"
  "Check the link.": "请检查链接。"
  "Check the link, and that GITHUB_TOKEN may read it.": "请检查链接，并确认 GITHUB_TOKEN 有权读取。"
  "Clone it, and audit the folder on your own machine.": "请克隆后在自己的电脑上审计该文件夹。"

  "This is not a link to a repository, a folder, a file or a pull request. Use one such as {site}/OWNER/REPO.":
    "这不是指向仓库、文件夹、文件或拉取请求的链接。请使用形如 {site}/OWNER/REPO 的链接。"
  "Only GitHub's API knows the base of a pull request that is closed or has conflicts. Try again when its rate limit has passed.":
    "已关闭或存在冲突的拉取请求，其基准只能通过 GitHub API 获知。请在频率限制解除后重试。"
  "Git could not clone the repository. Check the network, and try again.": "Git 无法克隆该仓库。请检查网络后重试。"
  "The file {path} cannot be audited. Link to a folder or to source code.":
    "无法审计文件 {path}。请使用指向文件夹或源代码的链接。"
  "The head of pull request {number} could not be fetched. Check that the token has `contents: read`, and run the job again.":
    "无法获取拉取请求 {number} 的最新提交。请确认令牌具有 `contents: read` 权限，然后重新运行该作业。"
  "Git could not store the pull request. Check the space on the disk.": "Git 无法保存该拉取请求。请检查磁盘空间。"
  "GitHub cannot be reached ({error}). Check the network, and try again.":
    "无法连接 GitHub（{error}）。请检查网络后重试。"
  "GitHub answered with the status {status}. Try again later.": "GitHub 返回了状态码 {status}。请稍后重试。"
  "The time limit passed while the link was fetched. Try again, or audit a clone.":
    "获取链接内容时超时。请重试，或克隆后再审计。"
  "Git is not installed, and this link needs it. Install it.": "获取此链接需要 Git，但尚未安装。请先安装。"
  "The link holds a name or a password. Remove it.":
    "链接中含有用户名或密码。请将其删去。"
  "For a private repository, set GITHUB_TOKEN.":
    "私有仓库请设置 GITHUB_TOKEN。"
  "Only links to {site} can be audited.":
    "只能审计指向 {site} 的链接。"
  "For GitHub Enterprise, set {variable}.":
    "GitHub Enterprise 请设置 {variable}。"
  "The answer is not that of GitHub's API.":
    "收到的不是 GitHub API 的应答。"
  "Check {variable}, and any proxy.":
    "请检查 {variable} 以及代理设置。"
  "GitHub asks for a valid token.":
    "GitHub 要求提供有效的令牌。"
  "Set GITHUB_TOKEN to one, or unset it.":
    "请将 GITHUB_TOKEN 设为有效的令牌，或取消该变量。"
