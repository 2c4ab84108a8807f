# SQL: pg, mysql, SQLite, SQL Server, Sequelize, Knex, Kysely, Prisma, RedBeanNode and TypeORM.
version: 1

aliases:
  "{mysql2,mysql2/promise,mariadb,sqlstring}": mysql
  "{pg.Pool,pg.Client,pg.PoolClient,mssql.Request}": sql.Standard
  mysql.{Pool,Connection,PoolConnection}: sql.MySQL
  "{sequelize.Sequelize,sequelize-typescript.Sequelize}": sequelize
  "typeorm.{DataSource,EntityManager,QueryRunner,Connection}": sql.Connection
  "knex.{knex,Knex}": knex
  "{sqlite3.Database,better-sqlite3,sqlite.DatabaseSync}": sql.Lite

types:
  - {names: [sequelize, sql.Standard, sql.MySQL], extends: sql.Connection}
  - {names: sql.Lite, extends: sql.Standard}

calls:
  - {names: "mysql.create{Pool,Connection}", passes: [], returns: sql.MySQL}
  - {names: "sql.Connection.{getConnection,promise,connect}", passes: [], returns: self}
  - {names: sqlite3.verbose, passes: [], returns: sqlite3.Verbose}
  - {names: sqlite3.Verbose.Database, passes: [], returns: sql.Lite}
  - {names: [sql.Connection, sql.Standard, sql.MySQL, sql.Lite, sequelize], passes: []}

  # A query is text, or an object that holds the text beside its values.
  - {names: &runners ["sql.Connection.{query,execute}", "sql.Lite.{run,get,all,each,exec,prepare}"], source: database}
  - {names: *runners, when: {self: [sql.Standard]}, sink: {sql-injection: 0}, shape: body, dialect: standard-sql}
  - {names: *runners, when: {self: [sql.MySQL]}, sink: {sql-injection: 0}, shape: body, dialect: mysql}
  - {names: *runners, unless: {self: [sql.Standard, sql.MySQL]}, sink: {sql-injection: 0}, shape: body}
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
    effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}
  - {names: "*.escape{,Id,Literal,Identifier}", effect: {mark: conditional, detail: [sql-injection], note: has the name of a defence but an object of unknown type}}
  - {names: ["{mysql,sql.Connection}.format", pg-format], op: same}

  # Builders bind their values, except in these.
  - {names: [sequelize.literal, knex.raw, mysql.raw, "@prisma/client.Prisma.raw", drizzle-orm.sql.raw], sink: {sql-injection: 0}, passes: []}
  - names: "*.{{,and,or}{Where,Having}Raw,{where,having,orderBy,groupBy,join,from}Raw,$queryRawUnsafe,$executeRawUnsafe}"
    sink: {sql-injection: 0}
    source: database
  - {names: "*.{where,andWhere,orWhere,having}", sink: {sql-injection: 0}, shape: body, text: '(?i)[=<>]|\b(like|in)\b', passes: [self]}
  - {names: "*.{orderBy,addOrderBy}", imports: typeorm, sink: {sql-injection: 0}, shape: body, passes: [self]}
  - {names: ["kysely.{sql,CompiledQuery}.raw"], sink: {sql-injection: 0}, passes: []}
  - {names: kysely.sql.lit, sink: {sql-injection: 0}, given: the library must be of a version that does not escape this text, passes: []}
  - {names: "*.{executeTakeFirst,executeTakeFirstOrThrow}", source: database}
  - {names: "*.execute", imports: kysely, source: database}
  - {names: [knex, "kysely.sql.{ref,id,table,val}"], passes: []}
  - {names: [knex.(), "*.{findAll,findByPk,findAndCountAll,findOrCreate,findMany,findUnique,findFirst,findOneBy,findBy,getOne,getMany}"], source: database}
  - {names: "redbean-node.R.{exec,getAll,getRow,getCol,getCell,getAssoc}", sink: {sql-injection: 0}, source: database}
  - {names: "redbean-node.R.{find,findOne,findAll,count}", sink: {sql-injection: 1}, source: database}
