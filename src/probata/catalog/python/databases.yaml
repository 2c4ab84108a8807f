# The `databases` package, which runs a string or a SQLAlchemy statement.
version: 1

calls:
  - {names: [databases.Database, databases.Database.connection], passes: [], returns: databases.Database}
  - names: &runners databases.Database.{execute,execute_many,fetch_all,fetch_one,fetch_val,iterate}
    sink: {sql-injection: 0|query}
    shape: body
    text: ^$|[\s\x00]
    source: database
  - {names: *runners, when: {0|query: [sqlalchemy.TextClause]}, sink: {sql-injection: 0|query}}
