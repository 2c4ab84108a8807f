# What lays a server open: static folders, debug settings, stack traces, CSRF switches, loose modes and unpacking.
version: 1

aliases:
  github.com/gorilla/csrf: gorilla/csrf
  "github.com/mholt/archiver{,/v3}": archiver
  "{github.com/gin-contrib/pprof,github.com/labstack/echo-contrib/pprof,github.com/gofiber/fiber/v2/middleware/pprof}": pprof

calls:
  - {names: net/http.Dir, only: {0: &everything [., ./, /, ..]}, returns: net/http.WholeDir}
  - {names: net/http.FileServer, only: {0: [net/http.WholeDir]}, flag: exposed-files, given: &holds-more the folder must hold files that are not meant for everyone}
  - {names: "{gin.RouterGroup,echo.Group,fiber.Router}.Static", only: {1: *everything}, flag: exposed-files, given: *holds-more}
  - {names: gin.Dir, only: {1: [true]}, flag: directory-listing}
  - {names: echo/middleware.StaticConfig, only: {Browse: [true]}, flag: directory-listing}
  - {names: fiber.Router.Static, only: {2.Browse: [true]}, flag: directory-listing}
  - {names: os.Chmod, only: {1: [438, 502, 503, 511]}, flag: world-writable-file}

  - {names: echo.Group.Debug=, only: {0: [true]}, flag: debug-pages}
  - {names: "pprof.{Register,New}", flag: debug-pages, given: the profiler's routes must be open to clients}
  - {names: runtime/debug.Stack, returns: runtime/debug.Trace}
  - {names: ["net/http.ResponseWriter.Write{,String}", "fiber.Ctx.Send{,String}"], when: {0: [runtime/debug.Trace]}, flag: stack-trace-exposure}
  - {names: [net/http.Error, "{gin,echo}.Context.{String,JSON}"], when: {1: [runtime/debug.Trace]}, flag: stack-trace-exposure}

  - {names: gorilla/csrf.UnsafeSkipCheck, flag: csrf-disabled, given: a request that only a cookie vouches for must get there}
  - {names: gorilla/csrf.Secure, only: {0: [false]}, flag: cookie-without-secure}
  - {names: echo/middleware.CSRFConfig, only: {Skipper: [agrees]}, flag: csrf-disabled}

  - {names: "archiver.{Unarchive,Extract}", flag: unsafe-extraction, given: the archive must come from someone who is not trusted}
  - {names: "compress/{gzip,zlib,flate,bzip2}.NewReader", op: itself, returns: compress.Reader}
  - {names: "{io.LimitReader,net/http.MaxBytesReader}", returns: io.LimitedReader}
  - {names: "{io,io/ioutil}.ReadAll", only: {0: [compress.Reader]}, sink: {decompression-bomb: 0}}
  - {names: io.Copy, only: {1: [compress.Reader]}, sink: {decompression-bomb: 1}}
