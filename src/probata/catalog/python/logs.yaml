# Loguru and structlog.
version: 1

attributes:
  - {names: loguru.logger, type: loguru.Logger}

calls:
  - {names: "loguru.Logger.{bind,opt,patch}", passes: [], returns: self}
  - names: loguru.Logger.{trace,debug,info,success,warning,error,exception,critical}
    unless: {0: ["~!r[:}]"]}
    sink: {log-injection: 0..}
    passes: []

  # Keywords become fields, which the renderers quote.
  - names: ["structlog.{,stdlib.}get_logger", structlog.getLogger, "structlog.BoundLogger.{bind,new,unbind}"]
    passes: []
    returns: structlog.BoundLogger
  - names: structlog.BoundLogger.{,a}{debug,info,warning,error,exception,critical}
    sink: {log-injection: 0|event}
    given: the log must be rendered for a console, and not as JSON
    passes: []
