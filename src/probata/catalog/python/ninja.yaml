# Django Ninja. Its parameters are parsed and checked by their declared types, as FastAPI's are.
version: 1

aliases:
  "ninja.{NinjaAPI,router.Router,main.NinjaAPI}": ninja.Router
  "ninja_extra.{NinjaExtraAPI,Router}": ninja.Router

entries:
  - id: ninja
    takes: [django.http.HttpRequest]
    rest: remote
    validated: true
    narrow: '\{(?:int|uuid):(\w+)\}'
    converters: {'\{(?:str:)?(\w+)\}': '[^/]'}

calls:
  - {names: ninja.Router, passes: []}
  - {names: "ninja.Router.{get,post,put,patch,delete}", route: {entry: ninja, path: 0|path}}
  - {names: ninja.Router.api_operation, route: {entry: ninja, path: 1|path}}
  - {names: ninja.Router.add_api_operation, route: {entry: ninja, path: 0|path, handler: 2|view_func}}
  - {names: "ninja.{Query,Path,Header,Cookie,Form,Body,Field}", op: pattern}
