# Tortoise ORM.
version: 1

aliases:
  "tortoise.{BaseDBAsyncClient,backends.base.client.BaseDBAsyncClient}": tortoise.Client
  tortoise.connection.connections: tortoise.connections

calls:
  - names: ["tortoise.{Tortoise.get_connection,connections.get,transactions.in_transaction}"]
    passes: []
    returns: tortoise.Client
  - names: tortoise.Client.{execute_query,execute_query_dict,execute_script,execute_insert,execute_many}
    sink: {sql-injection: 0|query}
    source: database
  - {names: tortoise.expressions.RawSQL, sink: {sql-injection: 0|sql}, passes: []}
  - {names: "*.{get_or_none,get_or_create}", imports: tortoise, source: database}
