# Procedures that a client calls by name: tRPC, GraphQL resolvers, Socket.IO events and the tools of MCP servers.
version: 1
aliases:
  "{apollo-server,apollo-server-{express,koa,fastify,lambda,micro}}": "@apollo/server"
  "socket:io.{Server,Namespace,listen}": socket:io
  "@modelcontextprotocol/sdk/server/mcp{,:js}": mcp
  "@modelcontextprotocol/sdk/server{,/index,/index:js}": mcp
  "@modelcontextprotocol/server": mcp
types:
  - {names: [mcp.Arguments, graphql.Arguments], source: remote}
parameters:
  - {names: socket, imports: socket:io, type: socket:io.Socket}
attributes:
  - {names: "@trpc/server.Root.procedure", type: "@trpc/server.Procedure"}
  - {names: "@trpc/server.Call.{input,rawInput}", source: remote}
  - {names: socket:io.Socket.handshake, source: remote}
  - {names: socket:io.Socket.request, type: http.IncomingMessage}
  - {names: socket:io.sockets, type: socket:io}
  - {names: mcp.McpServer.server, type: mcp.Server}
  - {names: mcp.Request.params, source: remote}
entries:
  - {id: trpc, takes: ["@trpc/server.Call"], validated_as: "@trpc/server.Call.input"}
  - {id: graphql, takes: [graphql.Parent, graphql.Arguments], validated_as: graphql.Arguments}
  - {id: graphql-root, takes: [graphql.Arguments], validated_as: graphql.Arguments}
  - {id: socket-io, takes: [socket:io.Socket], mapped_elsewhere: true}
  - {id: socket-io-event, rest: remote}
  - {id: mcp-tool, takes: [mcp.Arguments], validated_as: mcp.Arguments}
  - {id: mcp-resource, rest: remote}
  - {id: mcp-request, takes: [mcp.Request]}
calls:
  - {names: "@trpc/server.{initTRPC,Root}.{context,meta,create}", passes: [], returns: "@trpc/server.Root"}
  - {names: "@trpc/server.Procedure.{use,meta,output}", op: itself}
  - {names: "@trpc/server.Procedure.input", schema: {base: 0, makes: "@trpc/server.Procedure"}}
  - {names: "@trpc/server.Procedure.{query,mutation,subscription}", route: {entry: trpc, handler: 0, schema: self}}

  - names: ["@apollo/server.ApolloServer", "{@graphql-tools/schema,graphql-tools,@apollo/server}.makeExecutableSchema", graphql-yoga.createSchema]
    route: {entry: graphql, handler: 0.resolvers, members: true}
  - {names: [express-graphql, express-graphql.graphqlHTTP, graphql-http/lib/use/express.createHandler], route: {entry: graphql-root, handler: 0.rootValue, members: true}}

  - {names: "socket:io.{(),of,use,attach}", passes: [], returns: socket:io}
  - {names: socket:io.on, when: {0: [connection, connect]}, route: {entry: socket-io, handler: 1}}
  - {names: "socket:io.Socket.{on,once}", unless: {0: [disconnect, disconnecting, error]}, route: {entry: socket-io-event, path: 0, handler: 1}}
  - {names: "socket:io.Socket.{emit,join,leave,to}", passes: []}

  - {names: "mcp.McpServer.registerTool", route: {entry: mcp-tool, path: 0, schema: 1.inputSchema, handler: 2}}
  - {names: "mcp.McpServer.registerPrompt", route: {entry: mcp-tool, path: 0, schema: 1.argsSchema, handler: 2}}
  - {names: "mcp.McpServer.{tool,prompt}", when: {3: [given]}, route: {entry: mcp-tool, path: 0, schema: 2, handler: -1}}
  - {names: "mcp.McpServer.{tool,prompt}", when: {2: [given]}, route: {entry: mcp-tool, path: 0, schema: 1, handler: -1}}
  - {names: "mcp.McpServer.{resource,registerResource}", route: {entry: mcp-resource, path: 0, handler: -1}}
  - {names: mcp.Server.setRequestHandler, route: {entry: mcp-request, handler: 1}}
  - {names: fastmcp.FastMCP.addTool, route: {entry: mcp-tool, path: 0.name, schema: 0.parameters, handler: 0.execute}}
