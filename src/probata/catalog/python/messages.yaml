# Messages and remote calls: websockets, Django Channels, XML-RPC, gRPC and MCP tools.
version: 1

aliases:
  "{SimpleXMLRPCServer}": xmlrpc.server
  "websockets.{server,asyncio.server,sync.server}": websockets
  "{mcp.server.fastmcp.FastMCP,mcp.server.FastMCP,fastmcp.FastMCP,mcp.server.mcpserver.MCPServer}": mcp.server.MCPServer
  channels.generic.websocket.{AsyncWebsocket,JsonWebsocket,AsyncJsonWebsocket}Consumer: channels.generic.websocket.WebsocketConsumer

types:
  - {names: grpc.Message, source: remote}

parameters:
  - {names: [websocket, ws], imports: websockets, type: websockets.Accepted}

attributes:
  - {names: channels.generic.websocket.WebsocketConsumer.scope, type: channels.Scope}

entries:
  - {id: websockets, takes: [websockets.Accepted], mapped_elsewhere: true}
  - id: channels
    rest: remote
    methods: [receive, receive_json]
    bases: [channels.generic.websocket.WebsocketConsumer]
    mapped_elsewhere: true
  - {id: xmlrpc, rest: remote, mapped_elsewhere: true}
  - {id: grpc, takes: [grpc.Message], signature: [request, context], imports: grpc, mapped_elsewhere: true}
  # A model chooses a tool's arguments, and whatever it has read may steer it.
  - {id: mcp-tool, rest: remote, validated: true, supplies: [self, ctx, context], mapped_elsewhere: true}

calls:
  - {names: websockets.serve, route: {entry: websockets, handler: 0|handler|ws_handler}}
  - {names: "websockets.Accepted.{recv,<each>}", source: remote}
  - {names: "channels.Scope.[]", only: {0: [url_route, query_string, headers]}, source: remote}
  - {names: xmlrpc.server.SimpleXMLRPCServer.register_function, route: {entry: xmlrpc, handler: 0|function}}
  - {names: mcp.server.MCPServer, passes: []}
  - {names: "mcp.server.MCPServer.{tool,prompt,add_tool}", route: {entry: mcp-tool, handler: 0|fn}}
  - {names: [mcp.server.MCPServer.resource, mcp.server.Server.call_tool], route: {entry: mcp-tool}}
