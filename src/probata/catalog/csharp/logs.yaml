# Microsoft.Extensions.Logging, Serilog, NLog and log4net. Only a message is a sink, since its arguments are kept apart.
version: 1

aliases:
  "{Serilog.ILogger,NLog.{,I}Logger,log4net.ILog}": Microsoft.Extensions.Logging.ILogger

calls:
  - names:
      - Microsoft.Extensions.Logging.ILogger.{Log{Information,Warning,Error,Critical},Info,Information,Warn,Warning,Error,Fatal}
      - Serilog.Log.{Information,Warning,Error,Fatal}
    sink: {log-injection: 0}
    passes: []
  - {names: Microsoft.Extensions.Logging.ILogger.<any>, passes: []}
