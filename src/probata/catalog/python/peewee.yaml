# peewee. Its expressions bind their values. `Model.raw` is found by its text, as any `raw` is.
version: 1

aliases:
  "peewee.{Sqlite,Postgresql,MySQL}Database": peewee.Database
  "playhouse.{sqlite_ext.SqliteExt,postgres_ext.PostgresqlExt}Database": peewee.Database
  "playhouse.pool.Pooled{Sqlite,Postgresql,MySQL}Database": peewee.Database

calls:
  - {names: [peewee.Database, playhouse.db_url.connect], passes: [], returns: peewee.Database}
  - names: peewee.Database.execute_sql
    sink: {sql-injection: 0|sql}
    source: database
    returns: dbapi.Connection
  - {names: peewee.SQL, sink: {sql-injection: 0|sql}, passes: []}
  - {names: "*.{get_by_id,get_or_none,get_or_create}", imports: peewee, source: database}
