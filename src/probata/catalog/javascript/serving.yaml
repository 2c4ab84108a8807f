# What static file servers are made of: send, parseurl, resolve-path and the tests for a path's folder.
version: 1

calls:
  - {names: [parseurl, parseurl.original], source: remote, url_start: true}
  - names: send
    unless: {2.root: [given]}
    because: with `root`, a path that leaves the folder is refused
    sink: {path-traversal: 1}
  - {names: send, passes: []}
  - names: resolve-path
    op: last
    effect: {mark: safe, detail: [path-traversal], note: refuses a path that leaves the folder}
  - {names: path-is-inside, op: inside}
  - {names: is-path-inside, guard: {mark: contained, note: keeps the path inside its folder}}

  - names: [express.static, serve-static, koa-static]
    only: {0: ['~^(\.{1,2}/?|/)$']}
    flag: exposed-files
    given: the folder must hold files that are not meant for everyone
  - {names: serve-index, flag: directory-listing}
  - {names: "fs.chmod{,Sync}", only: {1: [438, 511, "666", "777"]}, flag: world-writable-file}
  - {names: "zlib.{gunzip,inflate,inflateRaw,unzip,brotliDecompress}{,Sync}", unless: {1.maxOutputLength: [given]}, sink: {decompression-bomb: 0}}
