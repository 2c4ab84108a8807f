# Next.js, and the standard Request and Response on which it builds.
version: 1

aliases:
  next/server.NextResponse: builtins.Response
  next/server.NextRequest: builtins.Request
  next.NextApiRequest: express.Request
  next.NextApiResponse: express.Response

attributes:
  - {names: "builtins.Request.{headers,cookies,body}", source: remote}
  - {names: builtins.Request.url, source: remote, url_start: true}
  - {names: builtins.Request.nextUrl, source: remote, url_start: true, type: builtins.URL}
  - {names: "next.Props.{params,searchParams,query}", source: remote}
  - {names: next.Props.req, type: express.Request}
  - {names: next.Props.res, type: express.Response}

entries:
  - {id: next-route, takes: [builtins.Request, next.Props]}
  - {id: next-props, takes: [next.Props]}
  - {id: next-action, rest: remote, validated: true}

calls:
  - {names: builtins.<next route>, route: {entry: next-route, handler: 0, path: 1}}
  - {names: builtins.<next api>, route: {entry: express, handler: 0, path: 1}}
  - {names: "builtins.<next {props,page}>", route: {entry: next-props, handler: 0, path: 1}}
  - {names: builtins.<next action>, route: {entry: next-action, handler: 0}}

  - {names: builtins.Request.clone, op: itself}
  - {names: builtins.Request.json, source: remote, effect: {mark: structured}}
  - {names: ["builtins.Request.{text,formData,arrayBuffer,blob}", "next/headers.{headers,cookies}"], source: remote}
  - {names: builtins.Request.formData, returns: builtins.FormData}
  - {names: builtins.Response, when: {1.headers: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)']}, sink: {xss: 0}, shape: body}
  - {names: [builtins.Response, builtins.Response.json], passes: []}
  - {names: builtins.Response.redirect, sink: {open-redirect: 0}, passes: []}
  - {names: "next/navigation.{redirect,permanentRedirect}", sink: {open-redirect: 0}, exits: true}
  - {names: next/navigation.notFound, exits: true}
