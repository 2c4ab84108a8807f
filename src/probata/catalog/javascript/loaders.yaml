# The loaders, actions and endpoints of SvelteKit, Remix and React Router.
version: 1
aliases:
  "@sveltejs/kit.{ServerLoadEvent}": "@sveltejs/kit.RequestEvent"
  "@remix-run/{node,cloudflare,server-runtime}": react-router
  "react-router.{ActionFunctionArgs,LoaderArgs,ActionArgs}": react-router.LoaderFunctionArgs
attributes:
  - {names: "{@sveltejs/kit.RequestEvent,react-router.LoaderFunctionArgs}.params", source: remote}
  - {names: "{@sveltejs/kit.RequestEvent,react-router.LoaderFunctionArgs}.request", type: builtins.Request}
  - {names: "@sveltejs/kit.RequestEvent.url", source: remote, url_start: true, type: builtins.URL}
  - {names: "@sveltejs/kit.RequestEvent.cookies", type: "@sveltejs/kit.Cookies"}
entries:
  - {id: sveltekit, takes: ["@sveltejs/kit.RequestEvent"]}
  - {id: remix, takes: [react-router.LoaderFunctionArgs]}
calls:
  - {names: builtins.<sveltekit route>, route: {entry: sveltekit, handler: 0, path: 1}}
  - {names: builtins.<sveltekit actions>, route: {entry: sveltekit, handler: 0, path: 1, members: true}}
  - {names: builtins.<remix route>, route: {entry: remix, handler: 0, path: 1}}
  - {names: "@sveltejs/kit.Cookies.{get,getAll}", source: remote}
  - {names: "@sveltejs/kit.Cookies.set", when: {2.secure: [false]}, flag: cookie-without-secure}
  - {names: "@sveltejs/kit.Cookies.set", when: {2.httpOnly: [false]}, flag: cookie-without-httponly}
  - {names: "@sveltejs/kit.RequestEvent.fetch", sink: {ssrf: 0}, source: reply}
  - {names: "@sveltejs/kit.redirect", sink: {open-redirect: 1}, exits: true}
  - {names: "@sveltejs/kit.error", exits: true}
  - {names: "react-router.{redirect,redirectDocument,replace}", sink: {open-redirect: 0}, passes: []}
  - {names: ["@sveltejs/kit.{json,text,fail}", "react-router.{json,data}"], passes: []}
