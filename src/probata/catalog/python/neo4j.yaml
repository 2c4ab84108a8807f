# Neo4j's driver, and py2neo. Cypher's parameters are keywords or a mapping, and are safe.
version: 1

aliases:
  neo4j.AsyncGraphDatabase: neo4j.GraphDatabase
  neo4j.AsyncDriver: neo4j.Driver
  "neo4j.{AsyncSession,{,Async}{,Managed}Transaction}": neo4j.Session

calls:
  - {names: neo4j.GraphDatabase.driver, passes: [], returns: neo4j.Driver}
  - names: [neo4j.Driver.session, neo4j.Session.begin_transaction, py2neo.Graph]
    passes: []
    returns: neo4j.Session
  - {names: neo4j.Query, passes: [0|text]}
  - names: [neo4j.Session.run, neo4j.Driver.execute_query]
    sink: {nosql-injection: 0|query|query_|cypher}
    source: database
  - names: neo4j.Session.{execute_read,execute_write,read_transaction,write_transaction}
    callback: {function: 0, arguments: 0.., keywords: "**"}  # The first argument is the transaction.
  - names: "*.{run,execute_query}"
    sink: {nosql-injection: 0|query|query_}
    text: (?i)^\s*(optional\s+)?(match|merge|create)\s*\(\w*[:\s)]
