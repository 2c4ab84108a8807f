# web.py.
version: 1

calls:
  - {names: "web.{input,data,cookies}", source: remote}
  - {names: "web.{seeother,redirect,found,tempredirect}", sink: {open-redirect: 0|url}, passes: []}
  - {names: web.database, passes: [], returns: web.DB}
  - {names: web.DB.query, sink: {sql-injection: 0|sql_query}, source: database}
  - {names: "web.DB.{select,update,delete}", sink: {sql-injection: where|order|what}, source: database}
  - {names: web.websafe, op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
