# Files that are named to other libraries: images, temporary files, asynchronous files and archives.
version: 1

aliases:
  aiofiles.tempfile: tempfile

calls:
  # These take a path or an open file, such as an upload. Only a path has a folder before it.
  - names: [PIL.Image.open, "imageio{,.v2,.v3}.imread", openpyxl.load_workbook, "numpy.{loadtxt,fromfile}"]
    unless: {0: [io.StringIO]}
    sink: {path-traversal: 0|fp|uri|filename|fname|file}
    text: '[/\\]'
  - {names: "PIL.Image.{open,new,fromarray}", source: file, returns: PIL.Image.Image}
  - {names: "PIL.Image.Image.{convert,resize,crop,rotate,copy,filter}", passes: [], returns: self}
  - names: [PIL.Image.Image.save, "cv2.{imread,imwrite}", matplotlib.pyplot.savefig, "numpy.{save,savetxt}"]
    sink: {path-traversal: 0|fp|filename|fname|file}
    passes: []

  # A prefix is joined to the folder as it stands. A suffix follows a random name that is no folder,
  # so `..` cannot lead out of it.
  - names: tempfile.{mkstemp,mkdtemp,mktemp,TemporaryDirectory}
    sink: {path-traversal: 1|prefix}
    passes: []
  - names: tempfile.{NamedTemporaryFile,TemporaryFile}
    sink: {path-traversal: prefix}
    passes: []
  - names: tempfile.{mkstemp,mkdtemp,mktemp,TemporaryDirectory,NamedTemporaryFile,TemporaryFile}
    sink: {path-traversal: dir}

  - names: aiofiles.os.{remove,unlink,rmdir,removedirs,mkdir,makedirs,listdir,scandir}
    sink: {path-traversal: 0|path|name}
    passes: []
  - {names: "aiofiles.os.{rename,renames,replace,link,symlink}", sink: {path-traversal: "*"}, passes: []}

  # Their own extraction keeps to the folder; a path that is built by hand from a member's name does not.
  - names: [py7zr.SevenZipFile, rarfile.RarFile]
    unless: {0: [io.StringIO]}
    sink: {path-traversal: 0|file}
    text: '[/\\]'
  - {names: [py7zr.SevenZipFile, rarfile.RarFile], source: archive}
  - {names: ["py7zr.SevenZipFile.{getnames,namelist,list}", "rarfile.RarFile.{namelist,infolist}"], op: same}
  - {names: "{py7zr.SevenZipFile,rarfile.RarFile}.{extract,extractall}", passes: []}
