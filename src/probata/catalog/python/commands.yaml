# Libraries that run programs: Invoke, Fabric, Pexpect, sh and Plumbum.
version: 1

aliases:
  invoke.context: invoke
  "fabric.{connection,group}": fabric
  fabric.operations: fabric.api
  "fabric.{Connection,SerialGroup,ThreadingGroup}": invoke.Context
  plumbum.machines.local: plumbum.local

attributes:
  - {names: plumbum.local, type: plumbum.Machine}

calls:
  # Invoke and Fabric always use a shell.
  - {names: invoke.Context, passes: []}
  - names: ["invoke.{run,sudo}", "{invoke.Context,fabric.api}.{run,sudo,local}"]
    sink: {command-injection: 0|command}
    passes: []

  # Pexpect splits a command into words itself.
  - names: pexpect.{spawn,spawnu,run,runu,popen_spawn.PopenSpawn}
    sink: {command-injection: 0|command|cmd}
    shape: argv
    passes: []
  - names: pexpect.{spawn,spawnu}
    when: {0|command: &shells ['~^(/\w+)*/?(ba|da|z)?sh$'], 1|args: [-c]}
    sink: {command-injection: 1|args}
  - {names: pexpect.pxssh.pxssh.sendline, sink: {command-injection: 0|s}, passes: []}

  # sh and Plumbum use no shell, unless the program is one.
  - {names: [sh.Command, "plumbum.Machine.[]"], sink: {command-injection: 0|path}, passes: []}
  - {names: [sh.Command, "plumbum.Machine.[]"], only: {0|path: *shells}, returns: plumbum.Shell}
  - names: ["{sh,plumbum.cmd}.{sh,bash,dash,zsh}", plumbum.Shell.()]
    when: {0: [-c]}
    sink: {command-injection: 1}
    passes: []
  - {names: "plumbum.Shell.[]", when: {0: [-c]}, sink: {command-injection: 0}, passes: []}
  - {names: "sh.{sh,bash,dash,zsh}", sink: {command-injection: c}}
