# What validation schemas say of a value.
version: 1
phrases:
  "its schema admits no free text": "其校验模式不接受任意文本"
  "its schema admits only plain strings": "其校验模式只接受普通字符串"
  "its schema puts another value in its place": "其校验模式会用另一个值替换它"
  "it must match its schema's pattern": "它必须匹配其校验模式中的正则表达式"
  "it must pass a rule that could not be read": "它必须通过一条无法解读的校验规则"
  "a schema would hold it to less, but is not seen to be enforced": "有校验模式对其加以限制，但未能确认该模式已生效"
  "the failures that validators have recorded are looked at": "程序查看了校验器记录的失败"
  "a schema checks it on some ways": "校验模式只在部分路径上检查它"
  "{function} admits no free text": "{function} 不接受任意文本"
  "{function} admits only some characters": "{function} 只接受部分字符"
  "{function} lets through only the fields that it lists": "{function} 只放行已列出的字段"
