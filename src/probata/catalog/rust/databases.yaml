# SQLx, Diesel, rusqlite, tokio-postgres, SeaORM's raw statements and ldap3.
version: 1

aliases:
  "sqlx.{postgres,mysql,sqlite,query_builder,pool}": sqlx
  "sqlx.{{Pg,MySql,Sqlite,Any}{Pool,Connection,Executor},Pool,PoolConnection,Transaction}": sqlx.Executor
  "{rocket_db_pools.sqlx}": sqlx
  "rocket_sync_db_pools.diesel": diesel
  "diesel.{dsl,prelude}": diesel
  "rusqlite.{Transaction,Savepoint}": rusqlite.Connection
  "{tokio_postgres,deadpool_postgres}": postgres
  "postgres.{Transaction,Object,GenericClient}": postgres.Client
  ldap3.LdapConn: ldap3.Ldap

calls:
  # The macros take only a literal, and bind the rest.
  - {names: "sqlx.query{,_as,_scalar,_file,_file_as,_file_scalar}{,_unchecked}!", passes: [], returns: &query sqlx.Query}
  - {names: ["sqlx.query{,_as,_scalar}{,_with}", sqlx.raw_sql], sink: {sql-injection: 0}, passes: [], returns: *query}
  - {names: sqlx.AssertSqlSafe, op: itself}
  - {names: "sqlx.Query.{bind,try_bind,persistent,map,try_map}", passes: [], returns: *query}
  - {names: "sqlx.Query.{execute,execute_many}", passes: []}
  - {names: "sqlx.Query.fetch{,_all,_one,_optional,_many}", source: database}
  - {names: "sqlx.Executor.{execute,execute_many,prepare,prepare_with,describe}", sink: {sql-injection: 0}, passes: []}
  - {names: "sqlx.Executor.fetch{,_all,_one,_optional,_many}", sink: {sql-injection: 0}, source: database}
  - {names: "sqlx.Executor.{connect,connect_lazy,connect_with,begin,acquire}", passes: [], returns: sqlx.Executor}
  - {names: "sqlx.QueryBuilder.{new,with_arguments}", op: same, returns: &builder sqlx.QueryBuilder}
  - {names: sqlx.QueryBuilder.push, op: lengthen, returns: *builder}
  - {names: "sqlx.QueryBuilder.{push_bind,push_values,push_tuples}", op: itself}
  - {names: sqlx.QueryBuilder.separated, passes: [], returns: sqlx.Separated}
  - {names: "sqlx.Separated.push{,_unseparated}", sink: {sql-injection: 0}, passes: [], returns: sqlx.Separated}
  - {names: "sqlx.Separated.push_bind{,_unseparated}", passes: [], returns: sqlx.Separated}
  - {names: "sqlx.QueryBuilder.build{,_query_as,_query_scalar}", sink: {sql-injection: self}, passes: [], returns: *query}

  - {names: "diesel.{sql_query,sql}", sink: {sql-injection: 0}, passes: [], returns: &raw diesel.SqlQuery}
  - {names: diesel.SqlQuery.sql, sink: {sql-injection: 0}, passes: [], returns: *raw}
  - {names: "diesel.SqlQuery.{bind,into_boxed}", passes: [], returns: *raw}
  - {names: "diesel.{insert_into,insert_or_ignore_into,replace_into,update,delete,select}", passes: []}
  - {names: "*.{batch_execute,execute_batch,execute_unprepared,simple_query}", sink: {sql-injection: 0}, passes: []}
  # Its query builder binds every value, so a row holds nothing of what it was looked up by.
  - {names: "*.{load,load_iter,load_stream,get_result,get_results}", when: {0: [given]}, source: database}
  - {names: "*.first", when: {0: [given]}, source: database}
  - {names: "*.optional", op: itself}

  - {names: "rusqlite.Connection.{open,open_with_flags}", sink: {path-traversal: 0}}
  - {names: "rusqlite.Connection.{open,open_with_flags,open_in_memory,transaction,transaction_with_behavior,unchecked_transaction,savepoint}", passes: [], returns: rusqlite.Connection}
  - {names: rusqlite.Connection.execute, sink: {sql-injection: 0}, dialect: standard-sql, passes: []}
  - {names: "rusqlite.Connection.prepare{,_cached,_with_flags}", sink: {sql-injection: 0}, dialect: standard-sql, passes: [], returns: rusqlite.Statement}
  - {names: "rusqlite.Connection.query_{row,row_and_then,one}", sink: {sql-injection: 0}, dialect: standard-sql, source: database}
  - {names: "rusqlite.Statement.{query,query_map,query_row,query_one,query_and_then}", source: database}
  - {names: "rusqlite.Statement.{execute,insert,exists}", passes: []}
  - {names: "rusqlite.{,named_}params!", op: record}

  - {names: "postgres.Client.{connect,transaction}", passes: [], returns: postgres.Client}
  - {names: postgres.Pool.get, passes: [], returns: postgres.Client}
  - {names: "postgres.Client.{execute,execute_raw,prepare,prepare_typed,prepare_cached,copy_in,copy_out}", sink: {sql-injection: 0}, dialect: standard-sql, passes: []}
  - {names: "postgres.Client.query{,_one,_opt,_raw,_typed}", sink: {sql-injection: 0}, dialect: standard-sql, source: database}
  - {names: "sea_orm.Statement.from_{string,sql_and_values}", sink: {sql-injection: 1}, passes: []}
  - {names: "{sea_orm.sea_query,sea_query}.Expr.cust{,_with_values,_with_expr,_with_exprs}", sink: {sql-injection: 0}, passes: []}

  # A connection often comes out of a pool or a closure, with no type in sight.
  - names: "*.{execute,prepare,prepare_cached,query,query_row,query_one,query_opt,query_drop,query_first,exec,exec_drop}"
    when: {0: [given]}
    sink: {sql-injection: 0}
    text: (?is)\b(select\b.+\bfrom|insert\s+into|update\b.+\bset|delete\s+from|where\b.+=|order\s+by|(create|drop|alter)\s+table)
    passes: []

  - {names: "ldap3.Ldap.{search,streaming_search}", sink: {ldap-injection: 2}, passes: []}
  - {names: "*.search", imports: ldap3, sink: {ldap-injection: 2}, passes: []}
  - {names: ldap3.ldap_escape, op: changed, effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}}
