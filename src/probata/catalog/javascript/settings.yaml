# The settings of servers: CORS, CSRF and pages for errors.
version: 1
calls:
  # `true` sends the request's origin back.
  - {names: "*.enableCors", only: {0.origin: [true], 0.credentials: [true]}, flag: permissive-cors}
  - {names: "@nestjs/core.NestFactory.create", only: {1.cors.origin: [true], 1.cors.credentials: [true]}, flag: permissive-cors}
  - {names: fastify.register, only: {1.origin: [true], 1.credentials: [true]}, flag: permissive-cors}
  - {names: [socket:io, "socket:io.()"], only: {1.cors.origin: [true], 1.cors.credentials: [true]}, flag: permissive-cors}
  - {names: "@apollo/server.ApolloServer", only: {0.csrfPrevention: [false]}, flag: csrf-disabled}
  - {names: lusca, only: {0.csrf: [false]}, flag: csrf-disabled}
  - {names: "@apollo/server.ApolloServer", only: {0.includeStacktraceInErrorResponses: [true]}, flag: stack-trace-exposure}
  - {names: "@apollo/server.ApolloServer", only: {0.debug: [true]}, flag: debug-pages}
  - {names: [graphql-yoga.createYoga], only: {0.maskedErrors: [false]}, flag: stack-trace-exposure}
  - {names: errorhandler, flag: debug-pages, given: it must be installed outside development too}
  - {names: "swig{,-templates}.setDefaults", only: {0.autoescape: [false]}, flag: autoescape-off}
  - {names: [nunjucks.configure, nunjucks.Environment], only: {1.autoescape: [false]}, flag: autoescape-off}
