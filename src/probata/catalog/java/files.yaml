# Files, streams and archives. A path is harmless until it is used.
version: 1

aliases:
  java.nio.file.Paths.get: java.nio.file.Path.of
  java.util.jar.JarEntry: java.util.zip.ZipEntry
  org.apache.commons.compress.archivers.{ArchiveEntry,zip.ZipArchiveEntry,tar.TarArchiveEntry}: java.util.zip.ZipEntry

calls:
  - {names: java.io.File, op: descend, returns: java.io.File}
  - {names: [java.nio.file.Path.of], op: descend, returns: &path java.nio.file.Path}
  - {names: "java.nio.file.Path.resolve{,Sibling}", op: join-path, returns: *path}
  - {names: [java.io.File.toPath, java.nio.file.Path.toAbsolutePath], op: same, returns: *path}
  - {names: [java.nio.file.Path.toFile, java.io.File.getAbsoluteFile], op: same, returns: java.io.File}
  - {names: "java.io.File.{getPath,getAbsolutePath,toURI}", op: same}
  - {names: [java.io.File.getParentFile, java.nio.file.Path.getParent], op: same, returns: self}
  - names: [java.io.File.getCanonicalPath, org.apache.commons.io.FilenameUtils.normalize, org.apache.commons.lang3.StringUtils.cleanPath]
    op: changed
    effect: {mark: normalised}
  - {names: [java.io.File.getCanonicalFile, "java.nio.file.Path.{normalize,toRealPath}"], op: same, effect: {mark: normalised}, returns: self}
  - {names: java.nio.file.Path.startsWith, op: inside}
  - names:
      - java.io.File.getName
      - java.nio.file.Path.getFileName
      - org.apache.commons.io.FilenameUtils.get{Name,BaseName,Extension}
      - org.apache.commons.lang3.StringUtils.getFilename{,Extension}
    op: part
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - {names: java.io.File.createTempFile, passes: [], returns: java.io.File}
  - {names: "java.nio.file.Files.createTemp{File,Directory}", passes: [], returns: *path}

  - names: [java.io.File.exists, "java.nio.file.Files.{exists,notExists}"]
    passes: []
  - {names: java.io.File.exists, sink: {path-traversal: self}, only_remote: true, given: &exists it must matter that an attacker learns which files exist}
  - {names: "java.nio.file.Files.{exists,notExists}", sink: {path-traversal: 0}, only_remote: true, given: *exists}
  - {names: "java.io.File.{delete,deleteOnExit,createNewFile,mkdir,mkdirs,list,listFiles,renameTo}", sink: {path-traversal: self}, passes: []}
  - {names: "java.io.File.{isFile,isDirectory,canRead,canWrite,length,lastModified}", passes: []}
  - names:
      - java.io.{FileInputStream,FileReader,RandomAccessFile}
      - java.nio.file.Files.{readAllBytes,readAllLines,readString,lines,newInputStream,newBufferedReader,newByteChannel}
      - org.apache.commons.io.FileUtils.{readFileToString,readFileToByteArray,readLines,openInputStream}
    sink: {path-traversal: 0}
    source: file
    is_text: true
  - names:
      - java.io.{FileOutputStream,FileWriter,File.renameTo}
      - java.nio.channels.FileChannel.open
      - java.nio.file.Files.{write,writeString,newOutputStream,newBufferedWriter,delete,deleteIfExists,list,walk,newDirectoryStream}
      - java.nio.file.Files.create{File,Directory,Directories}
      - java.util.{zip.ZipFile,jar.JarFile}
      - org.apache.commons.io.FileUtils.{write,writeStringToFile,writeByteArrayToFile,writeLines,openOutputStream,touch}
      - org.apache.commons.io.FileUtils.{forceDelete,deleteQuietly,deleteDirectory,cleanDirectory,forceMkdir,listFiles}
      - org.springframework.core.io.{FileSystemResource,PathResource,ClassPathResource}
      - org.springframework.util.FileSystemUtils.deleteRecursively
    sink: {path-traversal: 0}
    passes: []
  # Either end of these may be a stream.
  - names: &copies
      - java.nio.file.Files.{copy,move}
      - org.apache.commons.io.FileUtils.{copyFile,moveFile,copyDirectory,copyInputStreamToFile,copyToFile,copyURLToFile}
      - org.springframework.util.FileCopyUtils.copy
    when: {1: &paths [java.io.File, *path]}
    sink: {path-traversal: 1}
  - {names: *copies, when: {0: *paths}, sink: {path-traversal: 0}}
  - {names: ["java.io.Print{Writer,Stream}", java.util.Scanner], when: {0: *paths}, sink: {path-traversal: 0}, passes: []}

  # Streams give what they were made from.
  - names:
      - java.io.{InputStreamReader,BufferedReader,BufferedInputStream,DataInputStream,ByteArrayInputStream,StringReader,LineNumberReader}
      - java.util.zip.GZIPInputStream
      - org.apache.commons.io.IOUtils.{toString,toByteArray,readLines,toInputStream}
      - org.springframework.util.{StreamUtils,FileCopyUtils}.copyTo{String,ByteArray}
    passes: [0]
  - {names: "*.{readLine,readAllBytes,readNBytes,readUTF}", passes: [self]}
  - {names: "*.{read,readFully}", when: {0: [given]}, passes: [self], fills: 0}
  - {names: "*.write", passes: [0], fills: self}

  # The names in an archive.
  - {names: java.util.zip.ZipEntry.getName, source: archive}
  - {names: "*.getNext{,Jar,Tar,Zip}Entry", passes: [], returns: java.util.zip.ZipEntry}
