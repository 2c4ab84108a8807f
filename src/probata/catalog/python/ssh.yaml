# SSH clients: Paramiko and AsyncSSH. The server hands every command to a shell.
version: 1

aliases:
  "paramiko.{client,channel,transport,sftp_client}": paramiko

types:
  - {names: "paramiko.{AutoAddPolicy,WarningPolicy,RejectPolicy}"}

calls:
  - names: "{paramiko.SSHClient,*}.set_missing_host_key_policy"
    when: {0|policy: [paramiko.AutoAddPolicy, paramiko.WarningPolicy]}
    flag: unverified-host-key
  - {names: paramiko.SSHClient.connect, sink: {ssrf: 0|hostname}, passes: []}
  - names: "{paramiko.SSHClient,paramiko.Channel,*}.exec_command"
    sink: {command-injection: 0|command}
    source: reply
  - names: paramiko.{SSHClient.open_sftp,SFTPClient.from_transport}
    passes: []
    returns: paramiko.SFTPClient
  - names: paramiko.SFTPClient.{get,open,file,remove,listdir,mkdir,rmdir}
    sink: {path-traversal: 0|remotepath|filename|path}
    source: reply
  - {names: "paramiko.SFTPClient.{get,put,putfo}", sink: {path-traversal: 1|localpath|remotepath}, passes: []}

  - names: asyncssh.connect
    sink: {ssrf: 0|host}
    passes: []
    returns: asyncssh.SSHClientConnection
  - {names: asyncssh.connect, only: {known_hosts: [null]}, flag: unverified-host-key}
  - names: asyncssh.SSHClientConnection.{run,create_process}
    sink: {command-injection: 0|command}
    source: reply
