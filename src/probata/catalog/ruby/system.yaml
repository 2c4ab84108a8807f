# Commands, files, archives and logs.
version: 1

calls:
  # One string goes to a shell. With more, the first is the program.
  - names: ["{Kernel,Process}.{system,exec,spawn}", "Open3.{capture2,capture2e,capture3,popen2,popen2e,popen3}", PTY.spawn]
    sink: {command-injection: "[*]"}
    shape: argv
    passes: []
  - {names: ["Kernel.`", "Open3.pipeline{,_r,_w,_rw,_start}"], sink: {command-injection: 0..}, passes: []}
  - {names: IO.popen, sink: {command-injection: 0}, shape: body, passes: []}
  - {names: IO.popen, sink: {command-injection: 0}, shape: argv, text: ^$}
  - {names: [Terrapin.CommandLine, Cocaine.CommandLine, "*.exec!"], sink: {command-injection: 0..}, passes: []}
  - {names: ["Shellwords.{escape,shellescape,join,shelljoin}", "*.{shellescape,shelljoin}"], op: changed, effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}
  # A name that starts with a bar is a command.
  - {names: &piping [Kernel.open, "IO.{read,binread,readlines,foreach,write,binwrite}"], sink: {command-injection: 0}, text: '^(\||$)', only_remote: true}
  - {names: *piping, sink: {path-traversal: 0}, text: '^(?!\||https?:).', passes: []}
  - {names: Kernel.open, sink: {ssrf: 0}, text: '^https?:'}

  - {names: ["File.{read,binread,readlines,foreach}", "CSV.{read,readlines,foreach,table}", "YAML.{,safe_,unsafe_}load_file"], sink: {path-traversal: 0}, source: file}
  - {names: "File{,.open}", sink: {path-traversal: 0}, passes: [], returns: IO.Stream}
  - {names: "IO.Stream.{read,readline,readlines,gets}", source: file}
  - {names: "IO.Stream.{write,puts,print,close,path}", passes: []}
  - names: ["File.{write,binwrite,truncate,readlink}", "Dir.{glob,entries,children,each_child,foreach,mkdir,rmdir,delete,chdir,open}", CSV.open]
    sink: {path-traversal: 0}
    passes: []
  - names:
      - File.{delete,unlink,rename,symlink,link}
      - FileUtils.{cp,cp_r,copy,copy_file,copy_entry,mv,move,ln,ln_s,ln_sf,install,touch,mkdir,mkdir_p,makedirs,mkpath}
      - FileUtils.{rm,rm_f,rm_r,rm_rf,rmdir,rmtree,remove,remove_dir,remove_file,remove_entry,remove_entry_secure}
    sink: {path-traversal: 0..}
    passes: []
  - {names: "File.{open,write,binwrite}", when: {1|mode: ["~^[wa]", input]}, sink: {unrestricted-upload: 0}, input: original_filename}
  - {names: "{File,FileUtils}.chmod{,_R}", only: {0: [438, 502, 503, 511]}, flag: world-writable-file}
  - {names: ["File.{exist?,exists?,file?,directory?,symlink?,readable?,writable?,zero?,size,size?,mtime,stat}", "Dir.{exist?,mktmpdir,tmpdir}", "Tempfile{,.create,.open}"], passes: []}
  - {names: File.join, op: descend}
  - {names: "File.{expand_path,absolute_path,realpath}", only: {1: [given]}, op: join-path, operands: [1, 0]}
  - {names: "File.{expand_path,absolute_path,realpath}", op: same, effect: &resolved {mark: normalised, note: resolves `..`}}
  - {names: ["File.{basename,extname}", "Pathname.{basename,extname}"], op: part, effect: {removes: '[/]', note: keeps only the last part of the path}}
  - {names: [File.dirname, "Pathname.{dirname,parent}"], op: same, returns: self}

  - {names: [Pathname, Kernel.Pathname], op: same, returns: Pathname}
  - {names: "Rails.{root,public_path}", op: object, returns: Pathname}
  - {names: "Pathname.{join,/}", op: join-path, returns: Pathname}
  - {names: ["Pathname.{cleanpath,expand_path,realpath}", "*.{cleanpath,realpath}"], op: same, effect: *resolved, returns: Pathname}
  - {names: Pathname.relative_path_from, op: relative-path, returns: Pathname}
  - {names: "Pathname.{read,binread,readlines,each_line}", sink: {path-traversal: self}, source: file}
  - {names: "Pathname.{open,write,binwrite,delete,unlink,rmtree,mkdir,mkpath,children,entries,rename}", sink: {path-traversal: self}, passes: []}
  - {names: "Pathname.{exist?,file?,directory?,size}", passes: []}
  - {names: [ActiveStorage.Filename, "Zaru.sanitize!"], op: same}
  - {names: ["*.sanitized", "Zaru.sanitize!"], effect: {removes: '[/\\]', note: keeps only one file name}}

  # Rubyzip refuses a member's own name that leaves the folder, and not a path that the caller has made of it.
  - {names: ["Zip.{File,InputStream}{,.open,.open_buffer}", Gem.Package.TarReader, "Minitar.{open,Reader,Input}"], source: archive, returns: Zip.Members}
  - {names: "Zip.Members.{<each>,entries,glob}", op: record}
  - {names: "Zip.Members.{get_next_entry,find_entry}", op: itself}
  - {names: "Zip.Members.{name,full_name}", op: same}
  - {names: "*.extract", sink: {unsafe-extraction: 1}, passes: []}
  - {names: "Zlib.{inflate,gunzip,Inflate.inflate}", sink: {decompression-bomb: 0}}

  - {names: [Logger, Rails.logger], passes: [], returns: Logger}
  - {names: "Logger.{debug,info,warn,error,fatal}", sink: {log-injection: 0}, passes: []}

programs:
  - {names: [sh, bash, zsh, dash, ksh, su], runs: [-c, -lc, -ec]}
  - {names: [cmd], runs: [/c, /C, /k]}
  - {names: [powershell, pwsh], runs: [-c, -Command]}
  - {names: [python, perl, ruby, node, php], runs: [-c, -e, -r]}
  - {names: [git], values: [-m, -b, -C, -n, --branch, --message, --author, --depth]}
  - {names: [curl], values: [-H, -A, -X, -u, --url]}
  - {names: [find, ssh, scp, tar, hg, svn, wget, rsync, zip, sed, awk, nmap, psql, mysql, docker, kubectl, env, xargs]}
