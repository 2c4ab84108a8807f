# Paths, files and archives in the standard library.
version: 1

aliases:
  "{posixpath,ntpath}": os.path
  "pathlib.{PurePath,PosixPath,PurePosixPath,WindowsPath,PureWindowsPath}": pathlib.Path
  "{anyio,trio}.Path": pathlib.Path
  tarfile.TarFile.open: tarfile.open

types:
  - {names: "io.{Source,Log}File", extends: io.IOBase}

attributes:
  - {names: [os.sep, os.path.sep], constant: /}
  - {names: [os.pardir, os.path.pardir], constant: ..}
  - names: pathlib.Path.{name,stem,suffix}
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - {names: pathlib.Path.parent, type: pathlib.Path, same: true}
  - {names: [pathlib.Path.parents, "*.parents"], view: parents}
  - {names: pathlib.Path.parts, view: parts}

calls:
  # Making paths.
  - {names: os.path.join, op: join-path}
  - {names: [pathlib.Path, "pathlib.Path.{joinpath,/}", "*.{joinpath,/}"], op: join-path, returns: pathlib.Path}
  - {names: "pathlib.Path.{cwd,home}", passes: [], returns: pathlib.Path}
  - {names: "pathlib.Path.{with_suffix,with_name,with_stem}", returns: pathlib.Path}
  - {names: "pathlib.Path.{absolute,expanduser}", op: same, returns: pathlib.Path}
  - {names: [pathlib.Path.as_posix, "os.path.{normcase,expanduser,expandvars}"], op: same}
  - names: os.path.{realpath,abspath,normpath}
    op: normalise
    effect: {mark: normalised, note: resolves `..`}
  - names: [pathlib.Path.resolve, "*.resolve"]
    only: {0: [absent, true, false]}
    op: same
    returns: pathlib.Path
    effect: {mark: normalised, note: resolves `..`}
  - names: os.path.relpath
    op: relative-path
    effect: {mark: normalised, note: resolves `..`}
  - names: os.path.basename
    op: part
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - {names: os.path.dirname, op: same}
  - {names: os.path.split, op: split-path}
  - {names: os.path.splitext, op: split-extension}

  # Checking them.
  - {names: os.path.commonpath, op: common-path}
  - {names: os.path.commonprefix, op: common-prefix}
  - {names: [pathlib.Path.is_relative_to, "*.is_relative_to"], op: inside}
  - names: [pathlib.Path.relative_to, "*.relative_to"]
    op: same
    returns: pathlib.Path
    guard: {mark: inside, arg: self, holds: on-return, note: compares the path before `..` is resolved}
  - names: os.path.isabs
    guard: {mark: not-starts, detail: [/], holds: if-false, note: turns away absolute paths}
  - names: pathlib.Path.is_absolute
    guard: {mark: not-starts, detail: [/], arg: self, holds: if-false, note: turns away absolute paths}

  # Using them.
  - names: [builtins.open, codecs.open, "{gzip,bz2,lzma,aiofiles,tokenize}.open", gzip.GzipFile, io.FileIO]
    sink: {path-traversal: 0|file|filename}
    source: file
    returns: io.IOBase
  - names: builtins.open
    only: {1|mode: ["~^[wax]"]}
    sink: {path-traversal: 0|file}
    stored: [file]
  - names: builtins.open
    when: {0|file: ['~\.py$']}
    returns: io.SourceFile
  - names: io.SourceFile.{write,writelines}
    sink: {code-injection: 0}
    only_remote: true
    given: the file that it is written to must be imported or run
    passes: []
  - names: builtins.open
    only: {0|file: ['~\.log$'], 1|mode: ["~^[wa]"]}
    returns: io.LogFile
  - {names: "io.LogFile.{write,writelines}", sink: {log-injection: 0}, passes: []}
  - {names: "mimetypes.{guess_type,guess_file_type,guess_extension}", passes: []}
  - names: io.IOBase.{read,readline,readlines}
    op: same
  - names: io.IOBase.{write,writelines}
    passes: []
  - names:
      - os.{open,remove,unlink,rmdir,removedirs,mkdir,makedirs,chmod,chown,chdir,truncate,listdir,scandir,walk,readlink}
      - shutil.rmtree
      - glob.{glob,iglob}
      - linecache.{getline,getlines}
      - fileinput.input
    sink: {path-traversal: 0|path|name|top|pathname}
    passes: []
  - names: ["os.{rename,renames,replace,link,symlink}", "shutil.{copy,copy2,copyfile,copytree,move}"]
    sink: {path-traversal: "*"}
    passes: []
  - names: pathlib.Path.{glob,rglob}
    sink: {path-traversal: 0|pattern}
    only_remote: true
    passes: []
  - names: ["os.path.{exists,lexists,isfile,isdir,getsize,getmtime}", "os.{stat,lstat}"]
    sink: {path-traversal: 0|path}
    given: it reveals only whether a file exists, unless the path is used again
    only_remote: true
    passes: []
  - names: pathlib.Path.{exists,is_file,is_dir,stat}
    sink: {path-traversal: self}
    given: it reveals only whether a file exists, unless the path is used again
    only_remote: true
    passes: []
  - names: ["pathlib.Path.{open,read_text,read_bytes}", "*.{read_text,read_bytes}"]
    sink: {path-traversal: self}
    source: file
  - names:
      - pathlib.Path.{write_text,write_bytes,unlink,mkdir,rmdir,touch,chmod,iterdir,rename,replace,symlink_to}
      - "*.{write_text,write_bytes}"
    sink: {path-traversal: self}
    passes: []

  # The name that a server or a message gives to its file.
  - names: [cgi.parse_header, werkzeug.http.parse_options_header]
    source: reply
    passes: [0]
  - {names: "*.get_filename", imports: email, source: reply}
  - {names: "*.get", only: {0: ["~(?i)^content-disposition$"]}, source: reply}

  # Archives.
  - names: [tarfile.open, tarfile.TarFile]
    sink: {path-traversal: 0|name}
    passes: [fileobj]
    source: archive
    returns: tarfile.TarFile
  # The filter `tar` keeps a hard link that leads out, and a later member of that name is written through it.
  - names: tarfile.TarFile.{extractall,extract}
    sink: {unsafe-extraction: self}
    unless: {filter: [data, tarfile.data_filter], members: [given]}
    because: the extraction filter refuses members that would leave the folder
    passes: []
  - names: tarfile.TarFile.extractall
    unless: {filter: [data, tarfile.data_filter]}
    sink: {unsafe-extraction: members}
  - {names: "tarfile.TarFile.{getmembers,getnames}", op: itself}
  - names: shutil.unpack_archive
    sink: {unsafe-extraction: 0|filename}
    unless: {filter: [data], 2|format: [zip]}
    because: members that would leave the folder are refused
  # ZipFile's own extraction strips `..`; only a path built by hand from a member's name is unsafe.
  - names: zipfile.ZipFile
    unless: {0|file: [io.StringIO, io.IOBase]}
    sink: {path-traversal: 0|file}
    # An upload is a file object too.
    input: ^(?!.*(\.(files|FILES)\.[^.]+(\.stream|\.file)?|\)\.file)$)
  - {names: zipfile.ZipFile, source: archive}
  - {names: "zipfile.ZipFile.{namelist,infolist}", op: itself}
  - {names: "zipfile.ZipFile.{extract,extractall}", passes: []}
