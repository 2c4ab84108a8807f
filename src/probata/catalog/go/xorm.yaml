# xorm and its builder.
version: 1

aliases:
  "{xorm.io/xorm,github.com/go-xorm/xorm}": xorm
  "xorm.{Engine,EngineGroup,Interface,EngineInterface}": xorm.Session
  "{xorm.io/builder,github.com/go-xorm/builder}": xorm/builder

calls:
  - {names: ["xorm.NewEngine{,Group,WithDB,WithParams}", xorm.Session.<any>], passes: [], returns: xorm.Session}
  # The values of a map, and those after the first argument, are bound. Quotes in a column's name are not escaped.
  - names: xorm.Session.{SQL,Where,And,Or,OrderBy,Asc,Desc,GroupBy,Having,Select,Distinct,Table,In,NotIn,Exec,Query,QueryString,QueryInterface}
    sink: {sql-injection: 0}
    shape: body
    passes: []
    returns: xorm.Session
  - {names: xorm.Session.SetExpr, sink: {sql-injection: 1}, shape: body, passes: [], returns: xorm.Session}
  - {names: xorm.Session.Join, sink: {sql-injection: 2}, shape: body, passes: [], returns: xorm.Session}
  - {names: "xorm.Session.{Get,Find,FindAndCount}", source: database, decodes: 0}
  - {names: xorm.Session.Transaction, callback: {function: 0, arguments: self}}

  - {names: ["xorm/builder.{Expr,In,NotIn}", "xorm/builder.{Eq,Neq,Gt,Gte,Lt,Lte}.[]="], sink: {sql-injection: 0}, passes: []}
  - {names: "xorm/builder.{Like,Between,And,Or,Not,NewCond,If}", passes: []}
