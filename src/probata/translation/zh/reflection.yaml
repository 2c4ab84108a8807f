# The rules in `catalog/rules/reflection.yaml`.
version: 1
rules:
  unsafe-reflection:
    title: 由输入选择的函数
    why: 输入指定了模块的某个成员。控制该输入的人可以访问其中的任何函数或值，而不仅是本打算提供的那些。
    fix: 在固定的函数白名单中查找该名称。
  printf-injection:
    title: 输入被用作 `printf` 的格式
    why: 输入被用作格式。其中的 `%x` 和 `%s` 会读取程序的内存，`%n` 会写入内存。
    fix: 保持格式为常量，把输入作为参数传入：`printf("%s", text)`。
  format-string:
    title: 来自输入的格式字符串
    why: 输入被用作格式。像 `{0.__class__}` 这样的字段可以读取所填入值的属性，进而读到整个程序的配置和密钥。
    fix: 保持格式为常量，或改用不会读取属性的 `string.Template`。
