version: 1
rules:
  unbounded-size:
    title: 大小或数量没有上限
    why: 请求中的数字决定了服务器耗费多少内存或时间。一个带有超大数字的请求就能将其耗尽。
    fix: 请拒绝超过合理上限的数字，或用 `min` 加以限制。
  negative-amount:
    title: 金额可以为负
    why: 请求中的金额会从余额中扣除，却没有检查其正负。负数金额会使余额增加。
    fix: 请拒绝不大于零的金额。
phrases:
  "nothing before the handler must limit the number":
    "处理函数之前须没有任何组件限制该数字"
  "the number is held to a bound":
    "该数字受到了界限的约束"
