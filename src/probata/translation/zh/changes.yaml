# Diffs, baselines and suppressions.
version: 1
phrases:
  "code nested too deeply at line {line}; the rest was analysed": "第 {line} 行的代码嵌套过深，其余部分已分析"
  "the analysis failed with {error}": "分析出错：{error}"
  "a submodule, whose code is not in this repository": "子模块，其代码不在本仓库中"
  "a link, which is not followed": "符号链接，不会被跟随"
  "the base does not have this file, so it has no effect": "基准提交中没有这个文件，因此它不生效"
  "a patch shows only the lines around each change; the rest of the file was not seen": "补丁只包含改动附近的行，文件的其余部分未能看到"
  "a patch shows no callers or helpers in other files; audit a commit range to follow them": "补丁不包含其他文件中的调用方和辅助函数；如需追踪，请审计提交范围"
  "a notebook cannot be read from a part of it; audit a commit range": "无法仅凭片段读取笔记本；请审计提交范围"
  "It names no rule. Write `probata: ignore[rule] reason`.": "它没有指明规则。请写成 `probata: ignore[rule] reason`。"
  "It gives no reason. Write `probata: ignore[rule] reason`.": "它没有给出理由。请写成 `probata: ignore[rule] reason`。"
  "There is no rule {name}.": "不存在规则 {name}。"
  "The target is untrusted.": "审计目标不受信任。"
  "The change adds it, and the base's settings do not allow that.": "它是本次改动新增的，而基准提交的设置不允许这样做。"
  "It covers only the flows that the base had, and the change adds this one.": "它只覆盖基准提交中已有的数据流，而这一条是本次改动新增的。"
  "The change no longer passes `{value}` through `{name}()`.":
    "这次变更不再让 `{value}` 经过 `{name}()`。"
  "a client must be able to choose the value, and nothing else must escape it":
    "客户端须能决定该值，且没有别处对它转义"
  "No such escape was added anywhere else in the change.":
    "这次变更没有在别处加入同类转义。"
  "The decision has lapsed. Make it again, or run `probata triage --prune`.":
    "该决定已过期。请重新作出决定，或运行 `probata triage --prune`。"
  "Its finding is no longer reported. Delete the line, or run `probata triage --prune`.":
    "对应的发现已不再报告。请删除该行，或运行 `probata triage --prune`。"
  "The finding now has a flow or a value that was not judged.":
    "该发现现在有了未经判定的数据流或取值。"
  "The finding is now graver than when it was judged.":
    "该发现现在比判定时更严重。"
  "the model `{name}` matches nothing in the program":
    "模型 `{name}` 与程序中的任何内容都不匹配"
