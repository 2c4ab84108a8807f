# Running programs: System.Diagnostics, CliWrap, PowerShell and SSH.NET.
version: 1

calls:
  - {names: &info System.Diagnostics.ProcessStartInfo, op: object, operands: [0|fileName|FileName, 1|arguments|Arguments], lists: [ArgumentList], returns: *info}
  - {names: System.Diagnostics.Process, op: object, returns: System.Diagnostics.Process}
  # Its arguments are one line, which the program splits again, or else a list.
  - {names: &start System.Diagnostics.Process.Start, when: {1: [given]}, sink: {command-injection: 0+1}, shape: command}
  - {names: *start, when: {1: [absent]}, unless: {0: [*info, absent]}, sink: {command-injection: 0}, shape: command}
  - {names: *start, when: {0: [*info]}, sink: {command-injection: 0.FileName+0.Arguments}, shape: command}
  - {names: *start, when: {0: [*info]}, sink: {command-injection: "[0.FileName,0.ArgumentList]"}, shape: program}
  - {names: *start, when: {0: [absent]}, sink: {command-injection: self.StartInfo.FileName+self.StartInfo.Arguments}, shape: command}
  - {names: *start, when: {0: [absent]}, sink: {command-injection: "[self.StartInfo.FileName,self.StartInfo.ArgumentList]"}, shape: program}
  - {names: *start, passes: []}

  - {names: CliWrap.Cli.Wrap, op: record, returns: CliWrap.Command, sink: {command-injection: 0}}
  - {names: CliWrap.Command.WithArguments, sink: {command-injection: self.0+0}, shape: command, passes: []}
  - {names: System.Management.Automation.PowerShell.Create, returns: System.Management.Automation.PowerShell}
  - {names: [System.Management.Automation.PowerShell.AddScript, "Renci.SshNet.SshClient.{Run,Create}Command"], sink: {command-injection: 0}, passes: []}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc]}
  - {names: [cmd], runs: [/c, /C, /k, /K]}
  - {names: [powershell, pwsh], runs: [-c, -Command, -command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [dotnet, find, ssh, scp, tar, hg, svn, wget, rsync, zip, sed, awk, nmap, psql, mysql, mysqldump, docker, env, xargs]}
