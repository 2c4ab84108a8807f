# Paths, files and archives.
version: 1

aliases:
  path: path/filepath
  archive/zip.ReadCloser: archive/zip.Reader
  github.com/cyphar/filepath-securejoin: securejoin

attributes:
  - {names: [os.PathSeparator, path/filepath.Separator], constant: /}
  - {names: archive/zip.Reader.File, source: archive}
  - {names: archive/zip.Reader.Reader, type: archive/zip.Reader}

calls:
  - {names: path/filepath.Join, op: descend}
  - {names: "path/filepath.{Clean,Abs,EvalSymlinks,ToSlash,FromSlash,Dir}", op: same}
  - {names: path/filepath.Rel, op: same, operands: [1]}
  - {names: "path/filepath.{Join,Clean,Abs,EvalSymlinks,Rel}", effect: {mark: normalised, note: resolves `..`}}
  - names: path/filepath.{Join,Clean}
    only: {0: ["~^/$"]}
    effect: {mark: excludes, detail: [..], note: "resolves `..` against the root, which it cannot leave"}
  - names: path/filepath.{Base,Ext}
    op: part
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - {names: path/filepath.Split, op: part}
  - {names: path/filepath.IsAbs, guard: {mark: not-starts, detail: [/], holds: if-false, note: turns away absolute paths}}
  - {names: [path/filepath.IsLocal, io/fs.ValidPath], guard: &contained {mark: contained, note: refuses a path that leaves the folder}}
  - {names: ["securejoin.SecureJoin", path/filepath.Localize], effect: *contained}

  - {names: ["os.{Open,OpenFile,ReadFile}", io/ioutil.ReadFile], sink: {path-traversal: 0}, source: file}
  - names:
      - os.{Create,WriteFile,Remove,RemoveAll,Mkdir,MkdirAll,ReadDir,Chmod,Chown,Chdir,Truncate,Readlink,DirFS,OpenRoot}
      - io/ioutil.{WriteFile,ReadDir}
      - path/filepath.{Walk,WalkDir,Glob}
    sink: {path-traversal: 0}
    passes: []
  - {names: ["os.{Create,WriteFile}", io/ioutil.WriteFile], sink: {unrestricted-upload: 0}, input: \.Filename$}
  - {names: "os.{Rename,Link,Symlink}", sink: {path-traversal: "*"}, passes: []}
  - names: os.{Stat,Lstat}
    sink: {path-traversal: 0}
    given: it reveals only whether a file exists, unless the path is used again
    only_remote: true
    passes: []
  - {names: ["os.{CreateTemp,MkdirTemp,OpenInRoot,IsNotExist}", "io/ioutil.Temp{File,Dir}"], passes: []}

  - {names: archive/zip.OpenReader, sink: {path-traversal: 0}}
  - {names: "archive/zip.{OpenReader,NewReader}", passes: [], returns: archive/zip.Reader}
  - {names: archive/tar.Reader.Next, source: archive}
  - {names: archive/tar.NewReader, passes: [], returns: archive/tar.Reader}
