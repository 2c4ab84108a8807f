# Files, streams and archives. A path is harmless until it is used.
version: 1

aliases:
  System.IO.{DirectoryInfo,FileSystemInfo}: System.IO.FileInfo
  ICSharpCode.SharpZipLib.Zip.ZipEntry: System.IO.Compression.ZipArchiveEntry
  SharpCompress.{Archives.IArchiveEntry,Common.IEntry}: System.IO.Compression.ZipArchiveEntry

attributes:
  - {names: "System.IO.Path.{,Alt}DirectorySeparatorChar", constant: /}
  - {names: System.IO.FileInfo.FullName, same: true, effect: {mark: normalised}}
  - {names: "System.IO.FileInfo.{Name,Extension}", same: true, effect: &last {removes: '[/]', note: keeps only the last part of the path}}
  - {names: "System.IO.FileInfo.{Directory,Parent}", same: true, type: System.IO.FileInfo}
  - {names: "System.IO.Compression.ZipArchiveEntry.{FullName,Key}", source: archive}

calls:
  # `Combine` starts again at a part that is rooted, and `Join` does not.
  - {names: System.IO.Path.Combine, op: join-path}
  - {names: System.IO.Path.Join, op: descend}
  - {names: System.IO.Path.GetFullPath, when: {1: [given]}, op: join-path, operands: [1, 0]}
  - {names: System.IO.Path.GetFullPath, op: same, effect: {mark: normalised}}
  - {names: System.IO.Path.GetRelativePath, op: relative-path, operands: [1, 0]}
  - {names: "System.IO.Path.{GetDirectoryName,ChangeExtension,TrimEndingDirectorySeparator}", op: same}
  - {names: "System.IO.Path.Get{FileName,FileNameWithoutExtension,Extension}", op: part, effect: *last}
  - {names: "System.IO.Path.{IsPathRooted,IsPathFullyQualified,HasExtension,GetTempPath,GetTempFileName,GetRandomFileName}", passes: []}
  - {names: System.IO.FileInfo, op: same, returns: System.IO.FileInfo}

  - {names: "System.IO.{File,Directory,Path}.Exists", sink: {path-traversal: 0}, only_remote: true, given: it must matter that an attacker learns which files exist, passes: []}
  - names: System.IO.File.{ReadAll{Text,Lines,Bytes}{,Async},ReadLines{,Async},OpenRead,OpenText}
    sink: {path-traversal: 0|path}
    source: file
    is_text: true
  - names: &writers
      - System.IO.File.{{Write,Append}All{Text,Lines,Bytes}{,Async},Create,CreateText,AppendText,OpenWrite,Open,OpenHandle}
      - System.IO.FileStream
    sink: {path-traversal: 0|path}
    passes: []
  - {names: *writers, sink: {unrestricted-upload: 0|path}, input: 'IFormFile\.FileName'}
  - names:
      - System.IO.File.{Delete,Copy,Move,Replace,CreateSymbolicLink,SetAttributes}
      - System.IO.Directory.{CreateDirectory,Delete,Move,{Get,Enumerate}{Files,Directories,FileSystemEntries}}
      - System.IO.FileInfo.{CopyTo,MoveTo,CreateSubdirectory}
      - System.IO.Compression.ZipFile.{Open,OpenRead,ExtractToDirectory,CreateFromDirectory}
      - Microsoft.Extensions.FileProviders.PhysicalFileProvider
      - "{System.IO.Compression.ZipArchiveEntry,*}.{ExtractToFile,ExtractToDirectory,CreateEntryFromFile}"
    sink: {path-traversal: 0}
    passes: []
  - {names: "System.IO.{File.{Copy,Move,Replace},Directory.Move,Compression.ZipFile.{ExtractToDirectory,CreateFromDirectory}}", sink: {path-traversal: 1}}
  - names: System.IO.FileInfo.{Open,OpenRead,OpenText,OpenWrite,Create,CreateText,AppendText,Delete,CopyTo,MoveTo,{Get,Enumerate}{Files,Directories,FileSystemInfos}}
    sink: {path-traversal: self}
    passes: []
  - {names: "System.IO.File.Get{LastWrite,Creation,LastAccess}Time{,Utc}", passes: []}

  - {names: "*.GetNextEntry{,Async}", passes: [], returns: System.IO.Compression.ZipArchiveEntry}

  # A reader takes a stream or a path. The front end tells it by keyword that an argument is text.
  - {names: "System.IO.Stream{Reader,Writer}", sink: {path-traversal: path}}
  - {names: System.IO.StreamReader, when: {path: [given]}, source: file, is_text: true, passes: []}
  - {names: "System.IO.{StreamReader,StringReader,BinaryReader,MemoryStream,BufferedStream,Compression.{GZip,Deflate,Brotli}Stream}", passes: [0]}
  - {names: "*.{ReadToEnd,ReadLine,ReadString,ReadBytes}{,Async}", passes: [self]}
  - {names: "*.{Read,ReadExactly}{,Async}", when: {0: [given]}, passes: [self], fills: 0}
  - {names: "*.CopyTo{,Async}", passes: [self], fills: 0}
  - {names: "*.{Write,WriteLine}{,Async}", passes: [0], fills: self}
