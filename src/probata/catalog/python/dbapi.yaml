# SQL drivers that follow the DB-API, and their asynchronous cousins.
version: 1

aliases:
  "{psycopg,psycopg2cffi}": psycopg2
  sqlite3.dbapi2: sqlite3
  "{sqlite3,aiosqlite,aiopg,aiopg.connection,aiomysql,asyncpg,pymysql,pyodbc,psycopg2}.Connection": dbapi.Connection
  "{sqlite3,aiosqlite,aiopg,pyodbc,psycopg2}.Cursor": dbapi.Connection

calls:
  # A cursor and a connection take the same queries, so one type serves for both.
  - names:
      - "{sqlite3,aiosqlite,psycopg2,pg8000,aiopg,asyncpg,pymysql,MySQLdb,mysql.connector,aiomysql,mariadb}.connect"
      - "{pyodbc,pymssql,cx_Oracle,oracledb,duckdb,snowflake.connector}.connect"
      - "{aiopg,asyncpg,aiomysql}.create_pool"
      - dbapi.Connection.{cursor,acquire}
      - "*.cursor"
    passes: []
    returns: dbapi.Connection
  - names: dbapi.Connection.{execute,executemany,executescript,copy_expert,prepare}
    sink: {sql-injection: 0|sql|query|operation|statement}
    source: database
    returns: dbapi.Connection
  - names: dbapi.Connection.{fetch,fetchrow,fetchval}
    sink: {sql-injection: 0|query}
    source: database
  - names: ["dbapi.Connection.{fetchone,fetchall,fetchmany,<each>}", "*.{fetchone,fetchall,fetchmany}"]
    source: database
  - names: dbapi.Connection.mogrify
    passes: [0]

  # On an object of unknown type, only text that reads as SQL makes it a query.
  - names: "*.{execute,executemany,executescript,execute_sql,exec_driver_sql,query,raw,fetch,fetchrow,fetchval,fetch_all,fetch_one}"
    sink: {sql-injection: 0|sql|query|statement}
    text: (?is)\b(select\b.*\bfrom|insert\s+(or\s+\w+\s+)?into|update\b.*\bset|delete\s+from|(drop|create|alter)\s+table|where|order\s+by)\b|^\s*select\s
  - names: "*.{execute,executemany,execute_sql,exec_driver_sql}"
    when: {0: ["~(?i)^\\s*(select|insert|update|delete|with)\\b"]}
    source: database

  - {names: psycopg2.sql.SQL, op: same, returns: psycopg2.sql.SQL}
  - names: psycopg2.sql.{Literal,Identifier}
    effect: {mark: safe, detail: [sql-injection], note: has the driver quote it}
  - names: ["{pymysql,pymysql.converters,MySQLdb}.escape_string", dbapi.Connection.escape_string]
    effect: {mark: escapes, detail: ["'", '"'], note: escapes its quotes}
