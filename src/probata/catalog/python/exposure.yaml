# What lays files open: static folders, listings, loose modes, and unpacking with no limit.
version: 1

calls:
  - names: flask.{Flask,Blueprint}
    only: {static_folder: &everything ['~^(\.{0,2}/?|/(etc|home|root|var)/?)$']}
    flag: exposed-files
    given: &holds-more the folder must hold files that are not meant for everyone
  - {names: flask.send_from_directory, only: {0|directory: *everything}, when: {1|path|filename: [input]}, flag: exposed-files, given: *holds-more}
  - {names: bottle.static_file, only: {1|root: *everything}, when: {0|filename: [input]}, flag: exposed-files, given: *holds-more}
  - {names: "{starlette,fastapi}.staticfiles.StaticFiles", only: {directory: *everything}, flag: exposed-files, given: *holds-more}
  - {names: &static [aiohttp.web.static, "*.add_static"], only: {1|path: *everything}, flag: exposed-files, given: *holds-more}
  - {names: *static, only: {show_index: [true]}, flag: directory-listing}
  - {names: django.conf.urls.static.static, only: {show_indexes: [true]}, flag: directory-listing}
  - {names: "django.urls.{path,re_path}", only: {2.show_indexes: [true]}, flag: directory-listing}

  - {names: [tempfile.mktemp, "os.{tempnam,tmpnam}"], flag: insecure-temp-file}
  - {names: "os.{chmod,fchmod,lchmod}", only: {1|mode: &writable [438, 502, 503, 511]}, flag: world-writable-file}
  - {names: pathlib.Path.chmod, only: {0|mode: *writable}, flag: world-writable-file}

  - names: "{zlib,gzip,bz2,lzma,brotli}.decompress"
    sink: {decompression-bomb: 0|data}
  - names: zipfile.ZipFile
    sink: {decompression-bomb: 0|file}
    unless: {1|mode: [w, a, x]}
    given: the members must be unpacked without a look at their sizes
