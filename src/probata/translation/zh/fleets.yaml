# A fleet's summary, and why one of its targets has no report.
version: 1
words:
  "Result": "结果"
  "Target": "目标"
  "Targets": "目标数"
  "Report file": "报告文件"
  "Most widespread rule": "波及最广的规则"
  "failed": "失败"
  "unfinished": "未完成"
  "{n} targets": "{n} 个目标"
  "{targets}: {block} block, {warn} warn, {passed} pass, {unfinished} not finished.":
    "{targets}：{block} 个 block，{warn} 个 warn，{passed} 个 pass，{unfinished} 个未完成。"
phrases:
  "The audit failed with {error}.": "审计出错：{error}。"
  "The worker has Probata {found}, and needs {wanted}.":
    "工作节点上的 Probata 版本是 {found}，需要的是 {wanted}。"
  "The connection to the scheduler was lost.": "与调度器的连接已断开。"
  "The cluster has no workers.": "集群中没有工作节点。"
  "Each worker that took this target died.": "接手该目标的工作节点均异常退出。"
  "The cluster failed with {error}. Its scheduler and workers need this release of Probata.":
    "集群出错：{error}。调度器和工作节点都需要安装同一版本的 Probata。"
  "The audit could not be started: {error}.": "无法启动审计：{error}。"
  "The audit's process died, and so did a second one.": "审计进程异常退出，重试后再次退出。"
  "The audit ran far beyond its time limit, and was ended.": "审计严重超时，已被终止。"
