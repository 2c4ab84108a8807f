# Running programs, scripts, expressions and templates.
version: 1

calls:
  - {names: java.lang.Runtime.getRuntime, returns: java.lang.Runtime}
  - {names: java.lang.Runtime.exec, sink: {command-injection: 0}, shape: command, passes: []}
  - names: java.lang.Runtime.exec
    sink: {command-injection: 1}
    text: ^[^=]*$
    given: the program must heed a variable of its environment that the input can name, such as `LD_PRELOAD`
  - {names: &builders "java.lang.ProcessBuilder{,.command}", when: {1: [absent]}, sink: {command-injection: 0}, shape: argv}
  - {names: *builders, when: {1: [given]}, sink: {command-injection: "[*]"}, shape: argv}
  - {names: "java.lang.ProcessBuilder{,.command,.directory,.inheritIO,.redirectErrorStream}", passes: [], returns: java.lang.ProcessBuilder}
  - {names: org.apache.commons.exec.CommandLine.parse, sink: {command-injection: 0}, shape: command, passes: []}
  - {names: [com.jcraft.jsch.ChannelExec.setCommand, org.apache.sshd.client.session.ClientSession.createExecChannel], sink: {command-injection: 0}}
  - {names: ["java.lang.{System,Runtime}.load{,Library}"], sink: {unsafe-import: 0}}

  - {names: "javax.script.ScriptEngineManager.getEngineBy{Name,Extension,MimeType}", passes: [], returns: javax.script.ScriptEngine}
  - names:
      - javax.script.{ScriptEngine.eval,Compilable.compile}
      - javax.el.ELProcessor.{eval,getValue}
      - groovy.lang.{GroovyShell.{evaluate,parse},GroovyClassLoader.parseClass}
      - groovy.util.Eval.me
      - bsh.Interpreter.eval
      - ognl.Ognl.{getValue,parseExpression}
      - org.mvel2.MVEL.{eval,evalToString,compileExpression}
      - org.apache.commons.{jexl2,jexl3}.JexlEngine.create{Expression,Script}
      - org.springframework.expression.{ExpressionParser,spel.standard.SpelExpressionParser}.parse{Expression,Raw}
    sink: {code-injection: 0}
    passes: []
  - {names: "javax.el.ExpressionFactory.create{Value,Method}Expression", sink: {code-injection: 1}, passes: []}
  - {names: javax.validation.ConstraintValidatorContext.buildConstraintViolationWithTemplate, sink: {template-injection: 0}}
  - {names: "org.apache.velocity.app.Velocity{,Engine}.evaluate", sink: {code-injection: 3}, passes: []}
  - {names: freemarker.template.Template, sink: {template-injection: 1}, passes: []}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [java, find, ssh, scp, tar, hg, svn, wget, rsync, zip, sed, awk, nmap, psql, mysql, mysqldump, docker, env, xargs]}
