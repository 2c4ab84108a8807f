version: 1
words:
  "proof": "证明"
  "Proof": "证明"
  "sent": "输入"
  "saw": "观察到"
  "A run proved it:": "已通过运行证实："
phrases:
  "Proofs run only in a sandbox, and there is no bubblewrap. Install version 0.8 or later: `apt install bubblewrap`, or `dnf install bubblewrap`. It needs Linux.": "证明只在沙箱中运行，但未找到 bubblewrap。请安装 0.8 或更高版本：`apt install bubblewrap` 或 `dnf install bubblewrap`。它需要 Linux。"
  "Proofs run only in a sandbox, and it does not start: {complaint}. {remedy}": "证明只在沙箱中运行，但沙箱无法启动：{complaint}。{remedy}"
  "AppArmor denies it a user namespace. To allow one to bubblewrap alone, run: `{command}`": "AppArmor 禁止它创建用户命名空间。若只对 bubblewrap 放行，请运行：`{command}`"
  "It needs version 0.8 or later, and unprivileged user namespaces, which a container may deny.": "它需要 0.8 或更高版本以及非特权用户命名空间，而容器可能禁止后者。"
  "The marker became SQL syntax.": "标记成为了 SQL 语法的一部分。"
  "The marker became a command of its own.": "标记成为了一条独立的命令。"
  "The marker was compiled as a call, and was about to run.": "标记被编译为一次调用，并即将执行。"
  "The path left its folder.": "路径越出了所在目录。"
  "The marker was compiled as a template's expression.": "标记被编译为模板表达式。"
  "The data chose a module for the program to load.": "数据指定了程序要加载的模块。"
  "The program went to connect to the marker's host.": "程序尝试连接标记所指的主机。"
  "The response sends the browser to the marker's host.": "响应把浏览器引向标记所指的主机。"
  "The marker came back as markup.": "标记以 HTML 标记的形式返回。"
  "Every object gained the input's property.": "每个对象都获得了输入中的属性。"
  "A run has settled what could not be followed.": "静态分析无法追踪的部分已由实际运行证实。"
  "It ran, and none of the inputs that were tried showed the flaw.": "已运行，但尝试过的输入都没有触发该缺陷。"
  "Its input comes from neither a request nor a function's argument.": "其输入既不来自请求，也不来自函数参数。"
  "No route or exported function was found that leads to it.": "没有找到通向它的路由或导出函数。"
  "Proofs run only for Python, and for JavaScript where Node.js is installed.": "证明仅支持 Python，以及装有 Node.js 时的 JavaScript。"
  "There is no `{path}`. Run it from the audited folder.": "`{path}` 不存在。请在被审计的目录中运行。"
  "The route needs a login.": "该路由需要登录。"
  "The entry point was not reached.": "没有到达入口点。"
  "The package `{name}` is missing.": "缺少依赖包 `{name}`。"
  "The program needs a database or another service: `{error}`.": "程序需要数据库或其他服务：`{error}`。"
  "The program failed: `{error}`.": "程序运行失败：`{error}`。"
  "The program exited.": "程序退出了。"
  "The program did not answer in time.": "程序没有及时响应。"
  "The program flooded its output.": "程序的输出过多。"
  "The program interfered with the harness.": "程序干扰了测试装置。"
  "Ordinary input has the same effect, so the run shows nothing.": "普通输入也有同样的效果，因此这次运行不能说明问题。"
  "the time limit passed during the proofs": "证明过程中超时"
  "The proof needs a value that was redacted, and its file no longer has it. Run --prove again.": "该证明需要一个已被隐去的值，而其文件中已没有这个值。请重新运行 --prove。"
  "A file named with --proof-setup can supply what it lacks.":
    "可用 --proof-setup 指定一个文件来补足所缺的内容。"
  "A stranger did what a user who is signed in does.":
    "未登录者做到了已登录用户才能做的事。"
  "A user with no role did what an administrator does.":
    "没有任何角色的用户做到了管理员才能做的事。"
  "It acted as an administrator who was made for the run.":
    "本次以专为运行而创建的管理员身份操作。"
  "It acted as an ordinary user who was made for the run, and who owns none of its records.":
    "本次以专为运行而创建、且不拥有任何记录的普通用户身份操作。"
  "It acted as an ordinary user who was made for the run.":
    "本次以专为运行而创建的普通用户身份操作。"
  "No route was found that stores the input where it is read.":
    "没有找到能把输入存到其读取位置的路由。"
  "One user reached another's record, as its owner does.":
    "一个用户像所有者一样访问到了另一个用户的记录。"
  "The call got as far as {place}, and returned.":
    "调用执行到 {place} 后即返回。"
  "The program did not answer in time, and was still at {place}.":
    "程序未按时响应，仍停在 {place}。"
  "The program failed at {place}: `{error}`.":
    "程序在 {place} 处出错：`{error}`。"
  "The request got as far as {place}, and was answered with `{answer}`.":
    "请求执行到 {place}，得到的响应是 `{answer}`。"
  "The request was answered with `{answer}` before its handler ran.":
    "处理函数尚未运行，请求就得到了响应 `{answer}`。"
  "The same request was answered with {status}, and did not reach the record.":
    "同样的请求得到了响应 {status}，没有触及该记录。"
  "Install it. For Python, --python names another interpreter.":
    "请安装它。对于 Python，可用 --python 指定其他解释器。"
  "No harmless input is known that would show it in this language.":
    "在这种语言中，尚无能显示该缺陷的无害输入。"
