# SLF4J, Log4j, Commons Logging and java.util.logging.
version: 1

aliases:
  "{org.apache.{log4j.Logger,logging.log4j.Logger,commons.logging.Log},java.util.logging.Logger}": org.slf4j.Logger

calls:
  - {names: "org.slf4j.Logger.{info,warn,warning,error,severe,fatal}", sink: {log-injection: "*"}, passes: []}
  - {names: org.slf4j.Logger.<any>, passes: []}
