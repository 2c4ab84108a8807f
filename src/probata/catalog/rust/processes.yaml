# Running programs and scripts, the inputs of the process itself, and its log.
version: 1

aliases:
  "{tokio.process,async_std.process,async_process}": std.process

calls:
  - {names: ["std.env.{var,var_os,vars,args,args_os}", std.io.stdin, dotenvy.var], source: local}
  - {names: "std.process.Command.{new,arg,raw_arg}", op: add-word, returns: &command std.process.Command}
  - {names: std.process.Command.args, op: add-words, returns: *command}
  - {names: "std.process.Command.{env,envs,env_clear,env_remove,current_dir,stdin,stdout,stderr,kill_on_drop,uid,gid,process_group,creation_flags}", op: itself}
  - {names: "std.process.Command.{output,spawn,status,exec}", sink: {command-injection: self.words}, shape: argv, passes: []}
  - {names: "duct.cmd!", sink: {command-injection: "[*]"}, shape: argv, passes: []}
  - {names: duct.cmd, sink: {command-injection: "[*]"}, shape: program, passes: []}
  - {names: [subprocess.Exec.shell, ssh2.Channel.exec], sink: {command-injection: 0}, passes: []}
  - {names: libloading.Library.new, sink: {unsafe-import: 0}, passes: []}
  - {names: mlua.Lua.new, returns: mlua.Lua}
  - {names: mlua.Lua.load, sink: {code-injection: 0}, passes: []}

  - {names: "log.{trace,debug,info,warn,error}!", sink: {log-injection: 0}, passes: []}
  - {names: ["{,tracing.}{trace,debug,info,warn,error}!", "{,e}print{,ln}!"], passes: []}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc, -ec]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [cargo, find, ssh, scp, tar, hg, svn, wget, rsync, zip, sed, awk, nmap, psql, mysql, docker, kubectl, env, xargs]}
