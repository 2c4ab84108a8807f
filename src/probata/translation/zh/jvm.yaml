# Mappers, actions, constraints and security chains of Java's frameworks.
version: 1
phrases:
  "no interface has a method for the statement at line {line}": "没有任何接口为第 {line} 行的语句声明方法"
  "the action must choose this result for the input": "该 action 须对此输入选择这一结果"
  "the chain keeps no session, and the application reads no cookie": "该过滤器链不保存会话，且应用程序不读取任何 Cookie"
  "the library must be a version that does not check the ordering": "该库须是不检查排序子句的版本"
  "{function} is a constraint that may not be enforced": "{function} 是一条未必会被执行的约束"
  "{function} looks only for some known attacks": "{function} 只查找部分已知的攻击"
  "{function} stands for the action's validation, which is not read": "{function} 代表该 action 的校验，而该校验未被读取"
  "{function} is the project's own, but its code was not found": "{function} 属于本项目，但未找到其代码"
