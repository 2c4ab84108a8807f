# Remote calls: gRPC, Connect, and MCP's tools and clients.
version: 1

aliases:
  google.golang.org/grpc: grpc
  google.golang.org/grpc/metadata: grpc/metadata
  "{connectrpc.com/connect,github.com/bufbuild/connect-go}": connect
  "connect.{Client,Bidi}Stream": connect.Stream
  github.com/mark3labs/mcp-go/mcp: mcp-go/mcp
  "github.com/mark3labs/mcp-go/client{,/transport}": mcp-go/client

entries:
  - {id: grpc, takes: [context.Context], rest: remote, validated: true}
  - {id: grpc-stream, rest: remote, validated: true}

calls:
  # The front end offers each method that has the signature of a remote call, with its address if its type has a service's name.
  - {names: grpc.<unary>, only: &served {0: [constant]}, route: {entry: grpc, path: 0, handler: 1}}
  - {names: grpc.<stream>, only: *served, route: {entry: grpc-stream, path: 0, handler: 1}}
  - {names: grpc.<connect>, route: {entry: grpc, path: 0, handler: 1}}
  - {names: grpc/metadata.FromIncomingContext, source: remote, key: 99, returns: grpc/metadata.MD}
  - {names: grpc/metadata.ValueFromIncomingContext, source: remote, key: 1}
  - {names: grpc/metadata.MD.Get, op: get}
  - {names: [grpc.Dial, grpc.NewClient], sink: {ssrf: 0}, passes: []}
  - {names: grpc.DialContext, sink: {ssrf: 1}, passes: []}

  - {names: ["connect.Request.Header", connect.Stream.RequestHeader], source: remote, returns: net/http.Header}
  - {names: "connect.Stream.{Msg,Receive}", source: remote}
  - {names: "connect.{NewResponse,NewError}", passes: []}

  - {names: "mcp-go/mcp.CallToolRequest.{GetString,RequireString,GetStringSlice,RequireStringSlice,GetArguments,GetRawArguments}", source: remote}
  - {names: mcp-go/mcp.CallToolRequest.BindArguments, source: remote, decodes: 0}
  - {names: mcp-go/mcp.ParseString, source: remote, key: 1}
  # A server that is added at run time is kept in a table, and started from there.
  - {names: "mcp-go/client.NewStdio{,MCPClient}{,WithOptions}", sink: {command-injection: 0}, stored: [database], passes: []}
  - {names: "mcp-go/client.New{SSE,SSEMCPClient,StreamableHTTP,StreamableHttpClient}", sink: {ssrf: 0}, passes: []}

attributes:
  - {names: mcp-go/mcp.CallToolRequest.Params, source: remote}
