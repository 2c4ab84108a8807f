version: 1
phrases:
  "Starting the audit": "正在开始审计"
  "Reading files: {done} of {total}": "正在读取文件：{done}/{total}"
  "Looking for flaws: {done} of {total}": "正在查找缺陷：{done}/{total}"
  "Trying to refute the claims": "正在尝试反驳各项指控"
  "Deciding the verdict": "正在作出结论"
  "Searching commits: {done} of {total}": "正在搜索提交：{done}/{total}"
