# database/sql, sqlx, pgx, GORM, Squirrel and LDAP.
version: 1

aliases:
  "database/sql.{Tx,Conn}": database/sql.DB
  database/sql.Row: database/sql.Rows
  github.com/jmoiron/sqlx: sqlx
  "sqlx.{Tx,Conn,Ext,ExtContext}": sqlx.DB
  "github.com/jackc/pgx{,/v4,/v5}{,/pgxpool}": pgx
  "pgx.{Pool,Tx}": pgx.Conn
  "{gorm.io/gorm,github.com/jinzhu/gorm}": gorm
  github.com/lib/pq: pq
  github.com/Masterminds/squirrel: squirrel
  "github.com/go-ldap/ldap{,/v3}": ldap

types:
  - {names: sqlx.DB, extends: database/sql.DB}
  - {names: [database/sql.Stmt, sqlx.Stmt], extends: database/sql.Rows}

calls:
  - {names: ["database/sql.Open{,DB}", "database/sql.DB.{Begin,BeginTx,Conn}"], passes: [], returns: database/sql.DB}
  - {names: "database/sql.DB.{Query,QueryRow,Exec,Prepare}", sink: {sql-injection: 0}, passes: [], returns: database/sql.Rows}
  - {names: "database/sql.DB.{Query,QueryRow,Exec,Prepare}Context", sink: {sql-injection: 1}, passes: [], returns: database/sql.Rows}
  # A prepared statement takes only values.
  - {names: "database/sql.Rows.{Query,Queryx,QueryRow,QueryRowx,Exec}{,Context}", passes: [], returns: database/sql.Rows}
  - {names: "database/sql.Rows.{Scan,StructScan,MapScan}", source: database, decodes: 0..}
  # A program's own interface often stands for both a database and a transaction.
  - names: "*.{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,Raw}{,Context}"
    when: {0: [given]}
    sink: {sql-injection: 0..}
    text: (?is)\b(select\b.+\bfrom|insert\s+into|update\b.+\bset|delete\s+from|where\b.+=|order\s+by)
    passes: []

  - {names: ["sqlx.{,Must}{Open,Connect}", "sqlx.{NewDb,ConnectContext}", "sqlx.DB.{Beginx,BeginTxx,MustBegin,Connx,Unsafe}"], passes: [], returns: sqlx.DB}
  - {names: "sqlx.DB.{Queryx,QueryRowx,MustExec,NamedExec,NamedQuery,Preparex,PrepareNamed}", sink: {sql-injection: 0}, passes: [], returns: database/sql.Rows}
  - {names: "sqlx.DB.{Queryx,QueryRowx,MustExec,NamedExec,NamedQuery,Preparex,PrepareNamed}Context", sink: {sql-injection: 1}, passes: [], returns: database/sql.Rows}
  - {names: "database/sql.Rows.{Get,Select}", source: database, decodes: 0}
  - {names: "sqlx.DB.{Get,Select}", sink: {sql-injection: 1}, source: database, decodes: 0}
  - {names: ["sqlx.DB.{Get,Select}Context", "sqlx.{Get,Select}"], sink: {sql-injection: 2}, source: database, decodes: 1}
  - {names: "sqlx.{Get,Select}Context", sink: {sql-injection: 3}, source: database, decodes: 2}
  - {names: ["sqlx.{In,Named}", sqlx.DB.Rebind], op: same, operands: [0]}

  - {names: ["pgx.{Connect,ConnectConfig,New,NewWithConfig}", "pgx.Conn.{Begin,BeginTx,Acquire}"], passes: [], returns: pgx.Conn}
  - {names: "pgx.Conn.{Query,QueryRow,Exec}", sink: {sql-injection: 1}, dialect: standard-sql, passes: [], returns: database/sql.Rows}
  - {names: pq.QuoteIdentifier, op: changed, effect: {mark: quoted, detail: [sql-injection], note: quotes it as a name}}
  - {names: pq.QuoteLiteral, op: changed, effect: {mark: quoted, detail: [sql-injection], note: makes it one SQL literal}}

  - {names: [gorm.Open, gorm.DB.<any>], passes: [], returns: gorm.DB}
  - names: gorm.DB.{Raw,Exec,Order,Group,Having,Select,Distinct,Joins,InnerJoins,Table,Pluck,Where,Or,Not}
    # The fields of a struct and the values of a map are bound.
    unless: {0: [builtin.struct]}
    sink: {sql-injection: 0}
    shape: body
  - {names: "gorm.DB.{Raw,Exec,Order,Group,Having,Select,Distinct,Joins,InnerJoins,Table,Pluck,Where,Or,Not}", passes: [], returns: gorm.DB}
  # A key that is not a number is taken for a condition.
  - {names: &finders "gorm.DB.{First,Last,Take,Find,Delete,FirstOrCreate,FirstOrInit}", unless: {1: [builtin.struct]}, sink: {sql-injection: 1}, shape: body}
  - {names: *finders, passes: [], returns: gorm.DB}
  - {names: "gorm.DB.{First,Last,Take,Find,Scan}", source: database, decodes: 0}
  - {names: gorm.Expr, sink: {sql-injection: 0}, passes: []}
  - {names: gorm.DB.Transaction, callback: {function: 0, arguments: self}}

  - {names: ["squirrel.{Select,Update,Delete,Insert}", squirrel.SelectBuilder.<any>], passes: [], returns: squirrel.SelectBuilder}
  - names: ["squirrel.{Select,Expr}", "squirrel.SelectBuilder.{Where,Having,From,OrderBy,GroupBy,Join,LeftJoin,Columns}"]
    sink: {sql-injection: 0}
    shape: body
    passes: []
    returns: squirrel.SelectBuilder
  # The values of these maps are bound, and their keys are written into the statement.
  - {names: "squirrel.{Eq,NotEq,Like,NotLike,ILike,NotILike,Gt,GtOrEq,Lt,LtOrEq,And,Or}", passes: []}
  - {names: "squirrel.{Eq,NotEq,Like,NotLike,ILike,NotILike,Gt,GtOrEq,Lt,LtOrEq}.[]=", sink: {sql-injection: 0}, passes: []}

  - {names: ldap.NewSearchRequest, sink: {ldap-injection: 6}, passes: []}
  - {names: ldap.SearchRequest, sink: {ldap-injection: Filter}, passes: []}
  - {names: ldap.EscapeFilter, op: changed, effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}}
