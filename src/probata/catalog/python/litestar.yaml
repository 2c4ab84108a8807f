# Litestar.
version: 1

aliases:
  "litestar.{handlers,response,connection,params}": litestar

types:
  - {names: litestar.Request, extends: starlette.Request, injected: true}
  - {names: "litestar.{Dependency,datastructures.State}", injected: true}

entries:
  - {id: litestar, rest: remote, validated: true, supplies: [self, state, scope, socket]}

calls:
  - {names: "litestar.{get,post,put,patch,delete,route}", route: {entry: litestar, path: 0|path}}
  - {names: litestar.Redirect, sink: {open-redirect: 0|path}, passes: []}
  - {names: litestar.File, sink: {path-traversal: 0|path}, passes: []}
  - {names: litestar.Response, when: {media_type: ['~(?i)^\s*\w+/[^;]*(html|svg|xsl|\bxml\b)', litestar.MediaType.HTML]}, sink: {xss: 0|content}}
