# Running programs, the inputs of the process itself, and its log.
version: 1

aliases:
  golang.org/x/sys/execabs: os/exec
  golang.org/x/crypto/ssh: ssh
  github.com/sirupsen/logrus: logrus
  "{al.essio.dev/pkg,github.com/alessio}/shellescape": shellescape

attributes:
  - {names: [os.Args, os.Stdin], source: local}

calls:
  - {names: ["os.{Getenv,LookupEnv,Environ}", "flag.{Arg,Args,String}"], source: local}
  - {names: os/exec.Command, sink: {command-injection: "[*]"}, shape: argv, passes: []}
  - {names: os/exec.CommandContext, sink: {command-injection: "[1..]"}, shape: argv, passes: []}
  - {names: os/exec.Cmd, sink: {command-injection: Path}, passes: []}
  - {names: [os.StartProcess, "syscall.{Exec,ForkExec}"], sink: {command-injection: 0}, passes: []}
  - {names: [os.StartProcess, "syscall.{Exec,ForkExec}"], sink: {command-injection: 1}, shape: argv}
  - {names: os/exec.Cmd, sink: {command-injection: Args}, shape: argv}
  - {names: os/exec.LookPath, op: same}
  - {names: plugin.Open, sink: {unsafe-import: 0}, passes: []}
  - {names: ssh.Dial, passes: [], returns: ssh.Client}
  - {names: ssh.Client.NewSession, returns: ssh.Session}
  - {names: "ssh.Session.{Run,Start,Output,CombinedOutput}", sink: {command-injection: 0}, passes: []}
  - {names: shellescape.Quote, op: changed, effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}

  # log/slog and Logrus quote what they are given.
  - {names: ["log/slog.{String,Any}", "go.uber.org/zap.{String,Any}"], passes: [1]}
  - {names: "log.{New,Default}", passes: [], returns: log.Logger}
  - {names: "log.{,Logger.}{Print,Fatal,Panic}{,ln}", sink: {log-injection: 0..}}
  - {names: "log.{,Logger.}{Print,Fatal,Panic}f", unless: {0: ['~^(?![\s\S]*%[-+ \d]*[sv])']}, sink: {log-injection: 1..}}
  - {names: [os.Exit, runtime.Goexit, "{log,log.Logger,logrus}.{Fatal,Panic}{,f,ln}"], exits: true}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc, -ec]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [go, find, ssh, scp, tar, hg, svn, wget, rsync, zip, sed, awk, nmap, psql, mysql, docker, kubectl, env, xargs]}
