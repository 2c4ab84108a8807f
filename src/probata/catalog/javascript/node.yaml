# Node's own modules for processes, files, paths, addresses and code.
version: 1

aliases:
  "builtins.{process}": process
  buffer.Buffer: builtins.Buffer
  "{fs/promises,fs.promises,fs-extra,graceful-fs,mz/fs}": fs
  "{path/posix,path.posix,path/win32,path.win32,upath,pathe}": path
  "{mz/child_process,child-process-promise}": child_process
  cross-spawn: child_process.spawn
  url.URL: builtins.URL
  url.URLSearchParams: builtins.URLSearchParams
  qs: querystring

attributes:
  - {names: "process.{argv,stdin}", source: local}
  - {names: process.env, source: local, type: process.Environment}
  - {names: builtins.URL.searchParams, type: builtins.URLSearchParams, effect: &undone {mark: inserts, detail: [<, ">", '"', " "], note: decodes it}}
  # The path of an address with no host, such as `a:../b`, is left as it is.
  - {names: builtins.URL.pathname, if_url_start: true, effect: {mark: excludes, detail: [..], note: resolves `..`}}
  - {names: builtins.URL.pathname, effect: {removes: '[\s"<>]', note: percent-encodes it}}

calls:
  # Processes.
  - {names: ["child_process.{exec,execSync}", shelljs.exec, "execa.{shell,shellSync}", sudo-prompt.exec, "{exec-sh,sync-exec}"], sink: {command-injection: 0}, passes: []}
  - names: &spawners
      - child_process.{spawn,spawn.sync,spawnSync,execFile,execFileSync}
      - "{execa,execa.execa,execa.sync,execa.execaSync}"
    sink: {command-injection: "[*]"}
    shape: program
    passes: []
  - {names: *spawners, when: {2.shell: [true, "~."]}, sink: {command-injection: 1}}
  - {names: *spawners, when: {1.shell: [true, "~."]}, sink: {command-injection: 0}}
  - {names: *spawners, when: {2.shell: [true, "~."]}, sink: {command-injection: 0}}
  - {names: child_process.fork, sink: {unsafe-import: 0}, passes: []}
  - {names: "execa.{command,commandSync,execaCommand,execaCommandSync}", sink: {command-injection: 0}, shape: argv, passes: []}
  - names: [shell-quote.quote, shell-escape, any-shell-escape, "shescape.{quote,Shescape.quote}"]
    effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}
  - {names: "net.isIP{,v4,v6}", guard: {admits: '[\w%.:-]', note: admits only an address}}
  - {names: process.exit, exits: true}

  # Code.
  - names: ["vm.{runInContext,runInNewContext,runInThisContext,compileFunction,Script,SourceTextModule}", "vm2.{VM,NodeVM}.run", safe-eval]
    sink: {code-injection: 0}
    passes: []
  - {names: [vm.createScript, "*._compile", require-from-string, eval, "{safer-eval,node-eval}"], sink: {code-injection: 0}, passes: []}
  - {names: ["vm.runIn{,New}Context"], when: {0: ['~\beval\(|Eval\(']}, sink: {code-injection: 1}}
  - {names: [node-serialize.unserialize, serialize-to-js.deserialize, funcster.deepDeserialize], sink: {unsafe-deserialization: 0}}
  - {names: "js-yaml.{load,safeLoad}", op: changed, effect: {mark: structured}}
  - {names: "libxmljs{,2}.{parseXml,parseXmlString}", when: {1.noent: [true]}, sink: {xxe: 0}}
  - {names: "xpath.{select,select1,evaluate,parse}", sink: {xpath-injection: 0}, passes: []}

  # Files.
  - names: ["fs.{readFile,readJson,readJSON,readlink}{,Sync,Async}", fs.createReadStream]
    sink: {path-traversal: 0}
    # The server chooses where an upload is kept.
    input: &not-kept '^(?!.*(Request|Context)\.files?\b.*\.(path|filename|filepath|tempFilePath|destination)$)'
    source: file
  # Whoever may add a file chooses its name.
  - names: fs.readdir{,Sync,Async}
    sink: {path-traversal: 0}
    input: *not-kept
    source: file
    is_text: true
    effect: {mark: safe, detail: [path-traversal], note: lists only what is in the folder}
  - names:
      - fs.{open,opendir,writeFile,appendFile,unlink,rm,rmdir,mkdir,truncate,chmod,chown}{,Sync,Async}
      - fs.{outputFile,writeJson,outputJson,remove,emptyDir,ensureDir,ensureFile,mkdirp}{,Sync,Async}
      - fs.createWriteStream
      - rimraf{,.sync,.rimraf,.rimrafSync}
    sink: {path-traversal: 0}
    input: *not-kept
    passes: []
  - {names: &movers "fs.{rename,copyFile,cp,link,symlink,copy,move}{,Sync,Async}", sink: {path-traversal: 0}, input: *not-kept, passes: []}
  - {names: *movers, sink: {path-traversal: 1}, input: *not-kept}
  - names: ["fs.{writeFile,outputFile}{,Sync,Async}", fs.createWriteStream]
    sink: {unrestricted-upload: 0}
    input: &uploaded-name '\.(files?\b.*\.(originalname|originalFilename|name)|hapi\.filename)$'
  - {names: *movers, sink: {unrestricted-upload: 1}, input: *uploaded-name}
  # express-fileupload.
  - {names: "*.mv", sink: {path-traversal: 0}, input: *uploaded-name}
  - {names: "*.mv", sink: {unrestricted-upload: 0}, input: *uploaded-name, passes: []}
  - {names: ["file-type.{fromBuffer,fileTypeFromBuffer}", "mime{,-types}.{extension,getExtension,lookup,getType}"], passes: []}
  - {names: "fs.{exists,stat,lstat,access,pathExists,mkdtemp}{,Sync,Async}", passes: []}
  - {names: "fs.realpath{,Sync}", op: same, effect: &normalised {mark: normalised, note: resolves `..`}}
  # Under the root, `..` has nowhere to lead. What is left is safe after a folder, and not by itself.
  - names: path.{normalize,join,resolve}
    only: {0: ["~^/$"]}
    op: part
    operands: ["[*]"]
    effect: {mark: excludes, detail: [..], note: resolves `..`}
  - {names: path.join, op: descend, effect: *normalised}
  - {names: path.resolve, op: join-path, effect: *normalised}
  - {names: path.normalize, op: same, effect: *normalised}
  - {names: path.normalize, effect: {mark: not-starts, detail: [//], note: leaves one `/` at its start}}
  - {names: path.relative, op: last, effect: *normalised}
  - {names: "path.{dirname,parse}", op: changed}
  - {names: "path.{basename,extname}", op: part, effect: {removes: '[/]', note: keeps only the last part of the path}}
  - {names: path.isAbsolute, guard: {mark: not-starts, detail: [/], holds: if-false, note: turns away absolute paths}}
  - {names: [sanitize-filename, filenamify], op: part, effect: {removes: '[\t\n\r"*/:<>?\\|]', note: keeps only one file name}}

  # Addresses.
  - {names: [builtins.URL, builtins.URL.parse], op: parse-url, returns: builtins.URL}
  - {names: [builtins.URL, builtins.URL.parse], only: {0: [builtins.location]}, returns: builtins.PageURL}
  - {names: url.parse, op: parse-url}
  - {names: url.resolve, op: join-url}
  - {names: [builtins.URLSearchParams], op: changed, returns: builtins.URLSearchParams, effect: *undone}
  - {names: "builtins.URLSearchParams.{set,append,delete}", passes: []}
  - {names: querystring.parse, op: changed, effect: *undone}
  # These put in each `=` and `&` themselves, and encode those of the values.
  - {names: builtins.URLSearchParams.toString, op: part, effect: {admits: '[\w*+.-]', spelled: percent, note: percent-encodes it}}
  - {names: querystring.stringify, op: part, effect: {admits: '[\w!''()*.~-]', spelled: percent, note: percent-encodes it}}

programs:
  - {names: [sh, bash, zsh, dash, ksh, csh, fish, su], runs: [-c, -lc, -ic]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command, -command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r, -p, --eval]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --grep, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --header, --data-raw, --url]}
  - {names: [find], values: [-name, -iname, -path, -type, -regex]}
  - {names: [ssh, scp, sftp], values: [-l, -p, -i]}
  - {names: [tar], values: [-f, -cf, -xf, -czf, -xzf, -C]}
  - {names: [hg, svn, wget, rsync, zip, sed, awk, nmap, sendmail, psql, mysql, npm, npx, docker, env, xargs]}
