# What lays a server open: debug settings, CORS, loose modes, unpacking, and images that are read from an address.
version: 1

aliases:
  Intervention.Image.{ImageManagerStatic,Facades.Image}: Intervention.Image.ImageManager

calls:
  - {names: builtins.ini_set, only: {0: [display_errors], 1: [true, "1", "~(?i)^(on|true|stdout)$"]}, flag: debug-pages, given: the script must be served in production, seldom: true}
  - {names: ["Symfony.Component.{ErrorHandler,Debug}.Debug.enable", builtins.phpinfo], flag: debug-pages, given: the script must be served in production, seldom: true}
  - {names: builtins.debug_print_backtrace, flag: stack-trace-exposure, given: the script must be served in production, seldom: true}
  - {names: builtins.ini_set, only: {0: [session.cookie_samesite], 1: ["~(?i)^none$"]}, flag: cookie-sent-cross-site}
  - {names: builtins.header, sink: {permissive-cors: 0}, text: '(?i)^access-control-allow-origin:\s*$', given: the response must also allow credentials}
  - {names: builtins.chmod, only: {1: [438, 502, 503, 511]}, flag: world-writable-file}

  - {names: "builtins.{gzdecode,gzinflate,gzuncompress,zlib_decode}", only: {1|max_length: [absent]}, sink: {decompression-bomb: 0}}
  # ZipArchive and PharData keep each member inside the folder.
  - {names: builtins.PclZip.extract, only: {2: [absent]}, flag: unsafe-extraction, given: the archive must come from someone who is not trusted}

  # It takes an image's bytes, a path or an address, whichever the text looks like.
  - {names: Intervention.Image.ImageManager.make, sink: {ssrf: 0}, only_remote: true, text: ^$, given: "the text must be the client's own, and not an upload's object", passes: []}
  - {names: Intervention.Image.ImageManager.make, sink: {ssrf: 0}, stored: [file], input: file_get_contents, text: ^$}
