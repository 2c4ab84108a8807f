# The route table, and the routes that a change touches.
version: 1
phrases:
  "the routes were not compared, since the analysis of one side did not finish":
    "有一侧的分析未完成，因此没有比较路由"
words:
  "Routes": "路由"
  "Changed routes": "变动的路由"
  "Routes added": "新增的路由"
  "Routes with changed protection": "访问控制有变的路由"
  "Routes that this change adds, or whose guards now demand something else. They do not affect the verdict.":
    "本次变更新增的路由，以及访问检查的要求有变的路由。它们不影响审计结论。"
  "Each route that was found, with the guards that stand before it.": "找到的每个路由，以及它前面的访问检查。"
  "added": "新增"
  "changed": "有变"
  "(address not known)": "（地址未知）"
  "before": "之前"
  "after": "之后"
  "guard": "检查"
  "Before": "之前"
  "After": "之后"
  "Guards": "访问检查"
  "Effects": "数据操作"
  "no guard found": "未发现访问检查"
  "login": "登录"
  "role": "角色"
  "administrator": "管理员"
  "owner": "所有者"
  "{demand} (conditional)": "{demand}（有条件）"
  "reads": "读取"
  "writes": "写入"
  "deletes": "删除"
