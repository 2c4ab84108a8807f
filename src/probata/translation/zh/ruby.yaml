# What is said of Ruby's libraries.
version: 1
phrases:
  "it must have no scheme": "它必须不带协议"

  # `note`
  "{function} takes off its host": "{function} 去掉了其中的主机名"

  # `because`
  "Rails refuses an address on another host": "Rails 会拒绝指向其他主机的地址"
  "since Rails 6.1 it refuses any text but a list of columns": "自 Rails 6.1 起，它只接受列名列表"

  # `given`
  "Oj must be left in its object mode": "Oj 须保持在对象模式"
  "Psych must be older than 4.0, which came with Ruby 3.1": "Psych 的版本须低于 4.0（随 Ruby 3.1 发布）"
  "Rails must be older than 6.1, which refuses any text but a list of columns": "Rails 的版本须低于 6.1，自该版本起只接受列名列表"
  "Ruby must be older than 3.2, or the pattern must look back or refer to a group": "Ruby 的版本须低于 3.2，或该模式须含有后顾断言或反向引用"
  "a loaded class must do harm when it is made from JSON": "须有某个已加载的类在由 JSON 创建时造成危害"
  "another template must show what this user may not see": "须有其他模板会显示该用户无权查看的内容"
  "the parameter must be sent as an array, which is read as a condition": "该参数须以数组形式提交，从而被当作查询条件"
