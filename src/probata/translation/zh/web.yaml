# What the models of JavaScript's web frameworks say.
version: 1
phrases:
  "it is the start of the page's own address": "它是页面自身地址的开头部分"
  "it must be installed outside development too": "它必须在开发环境之外也被启用"
  "the library must be of a version that does not escape this text": "该库的版本必须不会转义这段文本"
  "the library must be older than 0.5.2": "该库的版本必须低于 0.5.2"
  "the library must be older than 4.17.17": "该库的版本必须低于 4.17.17"
  "the template engine must take its layout from the variables, as `hbs` does": "模板引擎必须像 `hbs` 那样从变量中读取布局"
