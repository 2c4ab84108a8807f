# Running programs, and the inputs of the process itself.
version: 1

aliases:
  asyncio.subprocess.create_subprocess_shell: asyncio.create_subprocess_shell
  asyncio.subprocess.create_subprocess_exec: asyncio.create_subprocess_exec

attributes:
  - {names: [sys.argv, sys.stdin, os.environ, os.environb], source: local}

calls:
  - {names: [os.getenv, getpass.getpass], source: local}
  - {names: [argparse.ArgumentParser.parse_args, "*.{parse_args,parse_known_args}", docopt.docopt], source: local}

  - names:
      - os.{system,popen,popen2,popen3,popen4}
      - subprocess.{getoutput,getstatusoutput}
      - commands.{getoutput,getstatusoutput}
      - asyncio.create_subprocess_shell
    sink: {command-injection: 0|command|cmd}
    passes: []
  - names: subprocess.{run,call,check_call,check_output,Popen}
    unless: {shell: [false, null, absent]}
    sink: {command-injection: 0|args}
  - names: subprocess.{run,call,check_call,check_output,Popen}
    unless: {shell: [true]}
    sink: {command-injection: 0|args}
    shape: argv
  - names: subprocess.{run,call,check_call,check_output,Popen}
    sink: {command-injection: executable}
    passes: []
  - names: [asyncio.create_subprocess_exec, "os.{execl,execlp}"]
    sink: {command-injection: "[*]"}
    shape: argv
    passes: []
  - names: ["os.{execv,execve,execvp,execvpe,posix_spawn,posix_spawnp}"]
    sink: {command-injection: 1}
    shape: argv
  - names: [pty.spawn, os.startfile]
    sink: {command-injection: 0}
    shape: argv

  - names: [shlex.quote, pipes.quote, shlex.join]
    effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}
  - {names: shlex.join, op: join-words}
  - {names: shlex.split, op: same}

# Programs that are not listed are taken to have no option that does harm.
programs:
  - {names: [sh, bash, zsh, dash, ksh, csh, fish, su], runs: [-c, -lc, -ic]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command, -command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r, -m]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --grep, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --header, --data-raw, --url]}
  - {names: [find], values: [-name, -iname, -path, -type, -regex]}
  - {names: [ssh, scp, sftp], values: [-l, -p, -i]}
  - {names: [tar], values: [-f, -cf, -xf, -czf, -xzf, -C]}
  - {names: [hg, svn, wget, rsync, zip, sed, awk, nmap, tcpdump, sendmail, psql, mysql, pip, npm, docker, env, xargs]}
