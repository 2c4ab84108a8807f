# SQL drivers and their pools: `sqlite3`, aiosqlite, DuckDB, psycopg 2 and 3, asyncpg, aiopg, pg8000, PyMySQL,
# mysqlclient, MySQL Connector, aiomysql, asyncmy, MariaDB, pyodbc, pymssql, oracledb, Snowflake, Redshift,
# Databricks, Trino, PyHive, PyAthena and DBUtils.
version: 1

aliases:
  "{psycopg,psycopg2cffi}": psycopg2
  "{sqlite3.dbapi2,pysqlite3}": sqlite3
  cx_Oracle: oracledb
  "{sqlite3,aiosqlite,apsw,aiopg,aiopg.connection,asyncpg,asyncpg.connection,oracledb,pymssql}.Connection": dbapi.Standard
  "{{sqlite3,aiosqlite,aiopg,oracledb}.Cursor,{asyncpg,asyncpg.pool,aiopg}.Pool,duckdb.DuckDBPyConnection}": dbapi.Standard
  "psycopg2.{Connection,AsyncConnection,Cursor,AsyncCursor,extensions.connection,extensions.cursor}": dbapi.Standard
  "{{pymysql,pymysql.connections,MySQLdb,aiomysql}.Connection,{pymysql.cursors,aiomysql}.Cursor}": dbapi.MySQL
  "{aiomysql.Pool,mysql.connector.MySQLConnection}": dbapi.MySQL
  pyodbc.{Connection,Cursor}: dbapi.Connection

types:
  # Connections whose driver tells whether a backslash escapes.
  - {names: [dbapi.Standard, dbapi.MySQL], extends: dbapi.Connection}

calls:
  # A pool, a connection and a cursor take the same queries, so one type serves for all three.
  - names:
      - "{sqlite3,aiosqlite,duckdb,pymssql,oracledb,ibm_db_dbi,trino.dbapi,pyhive.presto,pyathena}.connect"
      - "{psycopg2,pg8000,pg8000.dbapi,aiopg,asyncpg}.connect"
      - "{aiopg,asyncpg,oracledb}.create_pool"
      - psycopg2.pool.{Simple,Threaded}ConnectionPool
      - psycopg_pool.{,Async}ConnectionPool
      - dbapi.Standard{,.connect}
    passes: []
    returns: dbapi.Standard
  - names:
      - "{pymysql,MySQLdb,mysql.connector,aiomysql,asyncmy,mariadb}.connect"
      - "{snowflake.connector,databricks.sql,pyhive.hive}.connect"
      - "{aiomysql,asyncmy}.create_pool"
      - mysql.connector.pooling.MySQLConnectionPool
      - dbapi.MySQL
    passes: []
    returns: dbapi.MySQL
  - names:
      - "{pyodbc,aioodbc,redshift_connector}.connect"
      - aioodbc.create_pool
      - dbutils.{pooled_db.PooledDB,persistent_db.PersistentDB}
      - dbapi.Connection
      - "*.{cursor,getconn}"
    passes: []
    returns: dbapi.Connection
  - {names: "dbapi.Connection.{connect,cursor,acquire,connection,getconn,get_connection}", passes: [], returns: self}
  - names: [sqlite3.connect, aiosqlite.connect, duckdb.connect]
    sink: {path-traversal: 0|database}

  - names: &queries
      - dbapi.Connection.{execute,executemany,executescript,execute_fetchall,execute_insert}
      - dbapi.Connection.{copy_expert,copy_from_query}
      - dbapi.Connection.{fetch,fetchrow,fetchval,sql}
    source: database
  - {names: *queries, when: {self: [dbapi.Standard]}, sink: &query {sql-injection: 0|sql|query|operation|statement}, dialect: standard-sql}
  - {names: *queries, when: {self: [dbapi.MySQL]}, sink: *query, dialect: mysql}
  - {names: *queries, unless: {self: [dbapi.Standard, dbapi.MySQL]}, sink: *query}
  - {names: "duckdb.{execute,executemany,sql,query}", sink: *query, dialect: standard-sql, source: database}
  - {names: "dbapi.Connection.{execute,executemany,executescript,sql}", returns: self}
  - {names: "duckdb.{execute,sql,query}", returns: dbapi.Standard}
  - names: dbapi.Connection.{prepare,cursor}
    when: {0|query: [input]}
    sink: {sql-injection: 0|query}
    text: &statement |-
      (?isx) ^\W* ( select\s | with\s.*\bas\s*\( | (insert|replace)\s+(\w+\s+){0,2}into\b | update\s.*\bset\b
                  | delete\s+from\b | (drop|create|alter|truncate)\s+(table|database|schema|user|view)\b )
  - {names: dbapi.Connection.prepare, passes: []}
  - names: psycopg2.extras.{execute_values,execute_batch}
    sink: {sql-injection: 1|sql}
    dialect: standard-sql
    source: database
  - names: ["{dbapi.Connection,*}.{fetchone,fetchall,fetchmany}", "dbapi.Connection.{callproc,<each>}"]
    source: database
  - {names: dbapi.Connection.mogrify, passes: [0]}

  # On an object of unknown type, only text that reads as SQL makes it a query. Many other things have
  # a `query` or a `fetch`, so there the text must also start as a statement does.
  - names: &runners "*.{execute,executemany,executescript,execute_sql,exec_driver_sql}"
    sink: {sql-injection: 0|sql|query|statement}
    text: |-
      (?isx) \b( select\b.*\bfrom | insert\s+(or\s+\w+\s+)?into | update\b.*\bset | delete\s+from
               | (drop|create|alter)\s+table | order\s+by )\b | ^\s*select\s
             | \bwhere\b.*([=<>]|\b(like|in)\b) | (?-i:\bWHERE\b)
  - names: &fetchers
      - "*.{query,raw,sql,fetch,fetchrow,fetchval,fetch_all,fetch_one,fetch_val}"
      - flask_sqlalchemy.ModelQuery.()
    sink: {sql-injection: 0|sql|query|statement}
    text: *statement
  - names: *runners
    when: &reads-rows {0|sql|query|statement: ['~(?i)^\s*(select|insert|update|delete|with)\s']}
    source: database
  - {names: *fetchers, when: *reads-rows, source: database}

  # psycopg's `sql` module. What is formatted into a query is a value, unless it is itself wrapped in `SQL`.
  - {names: psycopg2.sql.SQL, op: same, returns: psycopg2.sql.SQL}
  - {names: psycopg2.sql.SQL.format, when: {"*": [psycopg2.sql.SQL]}, op: format}
  - {names: psycopg2.sql.SQL.format, op: same, returns: psycopg2.sql.SQL}
  - {names: psycopg2.sql.SQL.join, op: join, returns: psycopg2.sql.SQL}
  - names: ["psycopg2.sql.{Literal,Identifier,Placeholder}", psycopg2.extensions.quote_ident]
    effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}

  - names: ["{pymysql,pymysql.converters,MySQLdb}.escape_string", dbapi.Connection.escape_string]
    passes: [0]
    effect: {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}
  - names: dbapi.Connection.{escape,literal}
    passes: [0]
    effect: {mark: quoted, detail: [sql-injection], note: makes it one SQL literal}
