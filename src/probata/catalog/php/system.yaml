# Commands, files, uploads and XML.
version: 1

calls:
  # What another program prints is as little the script's own as what a file holds.
  - {names: "builtins.{system,exec,shell_exec}", sink: {command-injection: 0|command}, source: file, is_text: true}
  - {names: "builtins.{passthru,popen,pcntl_exec,expect_popen}", sink: {command-injection: 0|command}, passes: []}
  # Text goes to a shell, and a list does not.
  - names: &either [builtins.proc_open, "Illuminate.Support.Facades.Process.{run,start}"]
    sink: {command-injection: 0|command}
    shape: body
    passes: []
  - {names: *either, sink: {command-injection: 0|command}, shape: argv, text: ^$}
  - {names: builtins.ssh2_exec, sink: {command-injection: 1}, passes: []}
  - {names: "builtins.{mail,mb_send_mail}", sink: {header-injection: 3, argument-injection: 4}, shape: body, passes: []}
  - {names: builtins.escapeshellarg, op: changed, effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}
  - names: builtins.escapeshellcmd
    op: changed
    effect: {escapes: '[\n#$&()*;<>?\[\\\]^`{|}~]', spelled: backslashed, note: escapes what would start another command}

  - {names: "builtins.{file_get_contents,fopen,file,readfile}", only: {0: ["php://input"]}, source: remote}
  - {names: builtins.get_headers, sink: {ssrf: 0|url}, source: reply}
  # Input with no scheme before it is reported once, as a path.
  - names: builtins.{file_get_contents,fopen,file,readfile,getimagesize,simplexml_load_file}
    sink: {ssrf: 0|filename}
    text: "^(https?|ftp):"
  - names: builtins.{file_get_contents,fopen,file,readfile}
    sink: {path-traversal: 0|filename}
    text: ^(?!(https?|ftp):)
  - names:
      - builtins.{file_put_contents,unlink,rmdir,mkdir,touch,chmod,chown,scandir,opendir,glob,gzopen,readgzfile}
      - builtins.{highlight_file,show_source,parse_ini_file,SplFileObject}
    sink: {path-traversal: 0|filename|directory}
    passes: []
  - {names: "builtins.{copy,rename,link,symlink}", sink: {path-traversal: "*"}, passes: []}
  - {names: builtins.move_uploaded_file, sink: {path-traversal: 1|to}, passes: []}
  - {names: "builtins.{move_uploaded_file,copy,rename}", sink: {unrestricted-upload: 1|to}, input: &uploaded-name '\._FILES\..*\bname\b'}
  - {names: builtins.file_put_contents, sink: {unrestricted-upload: 0}, input: *uploaded-name}
  # A file that is read whole is mostly the program's own template or asset, and one read by lines is data.
  - {names: builtins.file_get_contents, unless: {0: ["php://input"]}, source: file}
  - {names: builtins.file, unless: {0: ["php://input"]}, source: file, is_text: true}
  - {names: "builtins.{fopen,readfile}", passes: []}
  - {names: "builtins.{fgets,fread,fgetcsv,stream_get_contents,stream_get_line,gzread}", passes: [0], source: file, is_text: true}
  - {names: "builtins.{file_exists,is_file,is_dir,is_readable,is_writable,is_uploaded_file,filesize,filemtime,getimagesize,mime_content_type,fwrite,fputs,fclose,tempnam}", passes: []}
  - {names: builtins.basename, op: part, effect: &one-name {removes: '[/]', note: keeps only the last part of the path}}
  - {names: builtins.pathinfo, only: {1: [builtins.PATHINFO_BASENAME, builtins.PATHINFO_FILENAME, builtins.PATHINFO_EXTENSION]}, effect: *one-name}
  - {names: builtins.realpath, op: same, effect: {mark: normalised, note: resolves `..`}}
  - {names: "builtins.ZipArchive.{getNameIndex,statIndex}", source: archive}
  - {names: builtins.error_log, sink: {log-injection: 0}, passes: []}

  - {names: ["builtins.DOMXPath.{query,evaluate}", "{builtins.SimpleXMLElement,*}.xpath"], sink: {xpath-injection: 0|expression}, passes: []}
  - {names: builtins.simplexml_load_string, when: {2|options: &entities [builtins.LIBXML_NOENT, builtins.LIBXML_DTDLOAD]}, sink: {xxe: 0|data}}
  - {names: ["builtins.SimpleXMLElement", "{builtins.DOMDocument,*}.loadXML"], when: {1|options: *entities}, sink: {xxe: 0|data|source}}
  - {names: "builtins.{simplexml_load_string,SimpleXMLElement}", op: changed, effect: {mark: decoded}}
  - {names: builtins.simplexml_load_file, passes: []}
