# Paths, files and archives, with Tokio's forms of them. A path is harmless until it is used.
version: 1

aliases:
  "{tokio.fs,async_std.fs,fs_err,fs_err.tokio}": std.fs
  "camino.Utf8Path": std.path.Path
  "camino.Utf8PathBuf": std.path.PathBuf

types:
  - {names: std.path.PathBuf, extends: std.path.Path}
  # Its entries' names are as its maker wrote them.
  - {names: zip.read.ZipFile}

calls:
  - {names: ["std.path.{Path.new,PathBuf.{from,from_str}}", "*.{to_path_buf,as_path}"], op: same, returns: &path std.path.PathBuf}
  - {names: std.path.PathBuf.new, op: empty-text, returns: *path}
  - {names: "std.env.{temp_dir,current_dir}", passes: [], returns: *path}
  - {names: std.path.Path.join, op: join-path, returns: *path}
  - {names: "*.join", when: {0: [given]}, unless: {0: ['~^(\W*|\W+(?i:and|or|union( all)?)\W+|<.*>)$']}, op: join-path, returns: *path}
  - {names: "std.path.Path.{push,set_file_name}", op: push-path}
  - {names: std.path.Path.with_file_name, op: join-path, returns: *path}
  - {names: "{std.path.Path,*}.{parent,with_extension,components}", op: same, returns: *path}
  - {names: ["{std.path.Path,*}.canonicalize", std.fs.canonicalize, dunce.canonicalize, path_clean.clean, std.path.Path.clean], op: same, returns: *path, effect: {mark: normalised, note: resolves `..`}}
  - {names: std.path.Path.starts_with, op: inside}
  - {names: std.path.Path.strip_prefix, op: part, returns: *path}
  - {names: "std.path.Path.{file_name,file_stem,extension}", op: part, effect: &last {removes: '[/]', note: keeps only the last part of the path}}
  - {names: "std.path.Path.{is_absolute,has_root}", guard: &relative {mark: not-starts, detail: [/], arg: self, holds: if-false, note: turns away absolute paths}}
  - {names: std.path.Path.is_relative, guard: {<<: *relative, holds: if-true}}
  - {names: std.path.Component.Normal.<is>, guard: &inside {mark: excludes, detail: [.., /], note: refuses a path that leaves the folder}}
  - {names: std.path.Component.CurDir.<is>, guard: *inside}
  - {names: std.path.Component.ParentDir.<is>, guard: {mark: excludes, detail: [..], holds: if-false, note: turns away `..`}}
  - {names: std.path.Component.RootDir.<is>, guard: {<<: *relative, arg: 0}}
  - {names: "sanitize_filename.sanitize{,_with_options}", op: changed, effect: {removes: '[/\\]', note: keeps only one file name}}

  - {names: "std.fs.{read,read_to_string,File.open}", sink: {path-traversal: 0}, source: file}
  - names: "std.fs.{write,File.create,File.create_new,remove_file,remove_dir,remove_dir_all,create_dir,create_dir_all,read_dir,read_link,set_permissions,OpenOptions.open,DirBuilder.create}"
    sink: {path-traversal: 0}
    passes: []
  - {names: [walkdir.WalkDir.new, glob.glob, image.open, "tower_http.services.{ServeFile,ServeDir}.new"], sink: {path-traversal: 0}, passes: []}
  - {names: [std.fs.rename, std.fs.copy, std.fs.hard_link, std.os.unix.fs.symlink], sink: {path-traversal: "*"}, passes: []}
  - {names: std.path.Path.read_dir, sink: {path-traversal: self}, passes: []}
  - {names: "std.fs.{metadata,symlink_metadata,exists,try_exists}", sink: {path-traversal: 0}, given: &exists it must matter that an attacker learns which files exist, only_remote: true, passes: []}
  - {names: "std.path.Path.{exists,try_exists,is_file,is_dir,metadata}", passes: []}
  - {names: ["std.fs.{OpenOptions.new,File.options}", "std.fs.OpenOptions.{read,write,append,truncate,create,create_new,mode}"], passes: [], returns: std.fs.OpenOptions}
  - {names: ["std.fs.DirBuilder.{new,recursive,mode}"], passes: [], returns: std.fs.DirBuilder}
  - {names: "*.read_{to_string,to_end,line,exact}", passes: [self], fills: 0}
  - {names: ["{std,tokio}.io.{BufReader,BufWriter}.new", std.io.Cursor.new], op: itself}
  - {names: ["tempfile.{tempdir,tempfile,NamedTempFile.new}"], passes: []}

  - {names: "zip.{,read.}ZipArchive.new", passes: [], returns: zip.ZipArchive}
  - {names: "zip.ZipArchive.by_{index,name}", passes: [], returns: zip.read.ZipFile}
  - {names: [zip.read.ZipFile.name, zip.ZipArchive.file_names], source: archive}
  - {names: "zip.read.ZipFile.{enclosed_name,mangled_name}", passes: [], returns: *path}
  - {names: [zip.ZipArchive.extract, tar.Archive.unpack], sink: {path-traversal: 0}, passes: []}
  - {names: tar.Archive.new, passes: [], returns: tar.Archive}
