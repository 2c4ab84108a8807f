version: 1
phrases:
  "the value is accepted as a password, and does not only mark an external account": "该值可作为密码使用，而不只是外部账号的标记"
  "the value opens an account, though the result of this call is dropped": "尽管此调用的结果被丢弃，该值仍可用于登录某个账号"
  "the value opens more than the link that it is part of": "该值的权限不限于它所在的链接"
  "these settings are used without the ones that replace this value": "这份配置被单独使用，而没有加载替换该值的配置"
