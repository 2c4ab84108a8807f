# The dashboard: its page, and what it refuses.
version: 1
words:
  "The audit was cancelled, and has no result.":
    "审计已取消，没有结果。"
  "What it had already read of the folder stays in the cache.":
    "已读取的文件夹内容仍留在缓存中。"
  "Your audits":
    "你的审计"
  "running":
    "进行中"
  "No key is needed. Your last {n} results stay in memory for an hour, and only you can see them.":
    "无需密钥。你最近的 {n} 个结果在内存中保留一小时，只有你能看到。"
  "It goes on if you leave this page, and is listed on the first one.":
    "离开此页面后审计仍会继续，并列在首页。"
  "The server cannot be reached. Check that it is running, and try again.": "无法连接服务器。请确认它正在运行，然后重试。"
  "Light or dark": "切换浅色或深色"
  "This page needs JavaScript.": "此页面需要启用 JavaScript。"

  # The form
  "Findings that survive cross-examination": "经得起质证的审计结论"
  "Probata finds possible flaws in your code, tries to refute each one, and shows the evidence for those that stand.":
    "Probata 找出代码中可能的缺陷，逐一尝试推翻，再为站得住的问题出示证据。"
  "What to audit": "审计对象"
  "Folder": "文件夹"
  "GitHub link": "GitHub 链接"
  "Pasted diff": "粘贴的补丁"
  "Audit": "开始审计"
  "A folder or a file on this machine. It is read, and never written to.": "本机上的文件夹或文件。只读取，绝不写入。"
  "A repository, a folder in one, or a pull request. The copy is removed afterwards.":
    "仓库、仓库中的文件夹或拉取请求。审计结束后即删除副本。"
  "The output of git diff. Only the lines that it adds can block.": "git diff 的输出。只有新增的行才会导致阻断。"
  "It is a library: distrust public arguments": "这是一个库：不信任公开函数的参数"
  "Prove findings in a sandbox": "在沙箱中证实问题"

  # A model and its key
  "Add a model's review": "加入模型复审"
  "optional": "可选"
  "Provider": "服务商"
  "Model": "模型"
  "none": "不使用"
  "Cost cap, USD": "费用上限（美元）"
  "default": "默认"
  "Name a model, and the key in the environment is used. Code is sent to the provider, with its secrets redacted.":
    "填写模型后，将使用环境变量中的密钥。代码经机密脱敏后发送给服务商。"
  "Your API key": "你的 API 密钥"
  "Use key": "使用密钥"
  "Your key is held for this session, and used with the model above.": "密钥已保存在本次会话中，将用于上方填写的模型。"
  "Clear": "清除"
  "The key stays in the server's memory, for you alone, until an hour after its last use. Code is sent to the provider, with its secrets redacted.":
    "密钥只存放在服务器内存中，仅供你本人使用，闲置一小时后清除。代码经机密脱敏后发送给服务商。"

  # The timeline
  "Progress": "进度"
  "Timeline": "时间线"
  "Fetch": "获取"
  "Index": "索引"
  "Find": "查找"
  "Refute": "复核"
  "Prove": "证实"
  "Report": "报告"
  "Downloads the files": "下载文件"
  "Reads every file and function": "读取每个文件和函数"
  "Follows input to dangerous operations": "追踪输入，直至危险操作"
  "Looks for the line that defeats each claim": "寻找能推翻它的代码"
  "Runs what is left in a sandbox, if asked": "按需在沙箱中实际运行"
  "Gives a verdict, with its evidence": "给出结论及其证据"
  "not run": "未运行"
  "{n} s": "{n} 秒"
  "Cancel": "取消"
  "Files and functions": "文件与函数"
  "Waiting for the files…": "正在等待文件……"
  "No source files.": "没有源代码文件。"

  # The result
  "New audit": "新建审计"
  "Download": "下载"
  "Not from this change": "非本次变更引入"
  "These looked like flaws. Each is defeated by the line that it cites.": "这些看似缺陷，但均已被所引用的代码推翻。"
  "These were there before the change, and do not block it.": "这些问题在变更之前就已存在，不会阻断本次变更。"
  "Functions that are copies of one another. Lines that differ are marked.": "彼此重复的函数。不同的行已标出。"
  "What was not audited, or only in part, and why.": "未审计或仅部分审计的内容及其原因。"
  "Skipped and Coverage say what that rests on.": "此结论的依据见“已跳过”和“覆盖范围”。"
  "Coverage says what that rests on.": "此结论的依据见“覆盖范围”。"
  "Clear filters": "清除筛选"
  "Matching: {n}": "符合条件：{n} 项"
  "Show more ({n} left)": "显示更多（还有 {n} 项）"

phrases:
  "There is no such page.": "页面不存在。"
  "That is not the name of a folder.": "这不是文件夹的名称。"
  "{path} does not exist. Name a folder or a file to audit.": "{path} 不存在。请指定要审计的文件夹或文件。"
  "This server audits only links and pasted diffs, and runs no proofs.": "此服务器只审计链接和粘贴的补丁，且不运行证实。"
  "You have other audits running. Wait for one, or cancel it.": "你还有其他审计正在运行。请等待其结束，或将其取消。"
  "The server is busy. Try again in a minute.": "服务器繁忙。请一分钟后重试。"
  "You have asked too often. Try again in a few minutes.": "请求过于频繁。请几分钟后重试。"
  "The request cannot be read. Reload the page, and try again.": "无法读取请求。请刷新页面后重试。"
  "That does not look like a key. Copy it again, whole and with nothing around it.":
    "这看起来不像密钥。请重新完整复制，前后不要带其他内容。"
  "There is nothing to audit. Fill in the field above.": "没有可审计的内容。请填写上方的输入框。"
  "A model needs your own key for its provider. Paste one, or leave the model empty.":
    "使用模型需要你自己的服务商密钥。请粘贴密钥，或将模型留空。"
  "That is too large: the limit is {bound}. Run probata diff on your own machine.":
    "内容过大：上限为 {bound}。请在自己的电脑上运行 probata diff。"
  "The audit ended without a result. It may have run out of memory.": "审计已中止，没有结果。可能是内存不足。"
  "The result is too large to show. Run probata scan on your own machine.":
    "结果过大，无法显示。请在自己的电脑上运行 probata scan。"
  "The audit took too long. Run probata scan on your own machine.":
    "审计耗时过长。请在自己的电脑上运行 probata scan。"
  "This result has expired, or is not yours. Run the audit again.": "该结果已过期，或不属于你。请重新审计。"
  "The audit failed with {error}. Please report it.": "审计出错：{error}。请向我们反馈。"

  "The patch is not a unified diff.": "该补丁不是统一差异格式。"
  "The patch is truncated.": "该补丁不完整。"
  "The patch names line {line}, which no source file has.": "该补丁指向第 {line} 行，而任何源文件都不会有这么多行。"
  "The patch is truncated: {path} has no lines.": "该补丁不完整：{path} 没有任何内容行。"
  "The patch is truncated or damaged: a hunk's header cannot be read.": "该补丁不完整或已损坏：无法读取某个区块的头部。"
  "The patch is damaged: its line {line} adds more than its hunk counts.":
    "该补丁已损坏：第 {line} 行新增的内容超出了其区块声明的行数。"
  "Make it again with `git diff`, or give a commit range.": "请用 `git diff` 重新生成，或指定提交范围。"
  "The audit was cancelled.":
    "审计已取消。"
