# Commands and files, in POSIX, Windows and GLib.
version: 1

calls:
  - {names: ["libc.{,_w}system", "libc.{,_,_w}popen", libc.wordexp, libc.WinExec], sink: {command-injection: 0}, passes: []}
  - {names: "libc.g_spawn_command_line_{,a}sync", sink: {command-injection: 0}, shape: command, passes: []}
  - {names: ["libc.{,_,_w}exec{l,le,lp,v,ve,vp,vpe}"], sink: {command-injection: 0}, passes: []}
  - {names: ["libc.{,_,_w}exec{l,le,lp}"], sink: {command-injection: "[1..]"}, shape: argv}
  - {names: ["libc.{,_,_w}exec{v,ve,vp,vpe}"], sink: {command-injection: 1}, shape: argv}
  - {names: ["libc._{,w}spawn{l,le,lp,v,ve,vp}", "libc.posix_spawn{,p}"], sink: {command-injection: 1}, passes: []}
  - {names: "libc._{,w}spawn{l,le,lp}", sink: {command-injection: "[2..]"}, shape: argv}
  - {names: "libc._{,w}spawn{v,ve,vp}", sink: {command-injection: 2}, shape: argv}
  - {names: "libc.posix_spawn{,p}", sink: {command-injection: 4}, shape: argv}
  - {names: libc.pthread_create, callback: {function: 2, arguments: 3}}
  - {names: libc.g_shell_quote, op: changed, effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}

  - names:
      - libc.{,_w}{fopen,freopen,open,creat,unlink,remove,mkdir,rmdir,chdir,chmod}
      - libc.{_open,fopen64,open64,opendir,scandir,chown,lchown,truncate,readlink,chroot,mkfifo,g_file_get_contents,g_file_set_contents}
      - libc.{CreateFile,DeleteFile,CreateDirectory}{,A,W}
    sink: {path-traversal: 0}
    passes: []
  - {names: "libc.{openat,unlinkat,mkdirat,fopen_s}", sink: {path-traversal: 1}, passes: []}
  - {names: "libc.{rename,link,symlink}", sink: {path-traversal: "*"}, passes: []}
  - names: libc.{stat,lstat,access}
    sink: {path-traversal: 0}
    given: it reveals only whether a file exists, unless the path is used again
    only_remote: true
    passes: []
  - {names: "libc.{dlopen,LoadLibrary{,A,W}}", sink: {unsafe-import: 0}, passes: []}
  - {names: libc.readdir, passes: []}

  - {names: "libc.{realpath,canonicalize_file_name}", op: same, operands: [0], effect: {mark: normalised, note: resolves `..`}}
  - {names: libc.realpath, overwrites: 1, returns: self}
  - {names: libc.dirname, op: same}
  - {names: libc.g_build_filename, op: descend}
  - {names: "libc.{basename,g_path_get_basename}", op: part, effect: {removes: '[/]', note: keeps only the last part of the path}}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc, -ec]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [find, ssh, scp, tar, wget, rsync, zip, sed, awk, sendmail, psql, mysql, env, xargs]}
