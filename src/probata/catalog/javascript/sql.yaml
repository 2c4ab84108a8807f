# SQL: pg, mysql, SQLite, SQL Server, Sequelize, Knex, Prisma and TypeORM.
version: 1

aliases:
  "{mysql2,mysql2/promise,mariadb,sqlstring}": mysql
  "{pg.Pool,pg.Client,pg.PoolClient,mysql.Pool,mysql.Connection,mysql.PoolConnection,mssql.Request}": sql.Connection
  "{sequelize.Sequelize,sequelize-typescript.Sequelize}": sequelize
  "typeorm.{DataSource,EntityManager,QueryRunner,Connection}": sql.Connection
  "knex.{knex,Knex}": knex
  "{sqlite3.Database,better-sqlite3,sqlite.DatabaseSync}": sql.Lite

types:
  - {names: [sequelize, sql.Lite], extends: sql.Connection}

calls:
  - {names: ["mysql.create{Pool,Connection}", "sql.Connection.{getConnection,promise,connect}"], passes: [], returns: sql.Connection}
  - {names: sqlite3.verbose, passes: [], returns: sqlite3.Verbose}
  - {names: sqlite3.Verbose.Database, passes: [], returns: sql.Lite}
  - {names: [sql.Connection, sql.Lite, sequelize], passes: []}

  # A query is text, or an object that holds the text beside its values.
  - {names: &runners ["sql.Connection.{query,execute}", "sql.Lite.{run,get,all,each,exec,prepare}"], sink: {sql-injection: 0}, shape: body, source: database}
  - names: &untyped "*.{query,execute,run,all,each,exec,prepare,raw,unsafe,any,one,oneOrNone,many,manyOrNone,none}"
    sink: {sql-injection: 0}
    shape: body
    text: &statement |-
      (?isx) ^\W* ( select\s | with\s.*\bas\s*\( | (insert|replace)\s+(\w+\s+){0,2}into\b | update\s.*\bset\b
                  | delete\s+from\b | (drop|create|alter|truncate)\s+(table|database|schema|user|view)\b )
             | (?-i:\b(WHERE|ORDER\ BY)\b)
  - {names: "*.get", when: {0: &starts ['~(?i)^\s*(select|insert|update|delete|with)\s']}, sink: {sql-injection: 0}, text: *statement}
  - {names: *untyped, when: {0: *starts}, source: database}
  - {names: &any "{sql.Connection,*}.{query,execute}", when: {0.text: [given]}, sink: {sql-injection: 0.text}, source: database}
  - {names: *any, when: {0.sql: [given]}, sink: {sql-injection: 0.sql}, source: database}
  - names: ["{mysql,sql.Connection}.{escape,escapeId}", "{pg,sql.Connection}.escape{Literal,Identifier}", "pg-format.{literal,ident}"]
    effect: &quoted {mark: quoted, detail: [sql-injection], note: has the driver quote it}
  - {names: "*.{escapeId,escapeLiteral,escapeIdentifier}", effect: *quoted}
  - {names: "*.escape", effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}}
  - {names: ["{mysql,sql.Connection}.format", pg-format], op: same}

  # Builders bind their values, except in these.
  - {names: [sequelize.literal, knex.raw, mysql.raw, "@prisma/client.Prisma.raw", drizzle-orm.sql.raw], sink: {sql-injection: 0}, passes: []}
  - names: "*.{{,and,or}{Where,Having}Raw,{where,having,orderBy,groupBy,join,from}Raw,$queryRawUnsafe,$executeRawUnsafe}"
    sink: {sql-injection: 0}
    source: database
  - {names: "*.{where,andWhere,orWhere,having}", sink: {sql-injection: 0}, shape: body, text: '(?i)[=<>]|\b(like|in)\b', passes: [self]}
  - {names: "*.{orderBy,addOrderBy}", imports: typeorm, sink: {sql-injection: 0}, shape: body, passes: [self]}
  - {names: knex, passes: []}
  - {names: [knex.(), "*.{findAll,findByPk,findAndCountAll,findOrCreate,findMany,findUnique,findFirst,findOneBy,findBy,getOne,getMany}"], source: database}
