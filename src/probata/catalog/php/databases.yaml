# PDO, mysqli, the old mysql extension, PostgreSQL, SQLite, SQL Server, Oracle, ODBC, Doctrine and LDAP.
version: 1

aliases:
  Doctrine.ORM.EntityManagerInterface: Doctrine.ORM.EntityManager

calls:
  - {names: "builtins.{mysqli_connect,mysqli_init}", passes: [], returns: builtins.mysqli}
  - {names: "builtins.{PDO,mysqli,SQLite3,mysql_connect,mysql_pconnect,pg_connect}", passes: []}
  - names:
      - builtins.PDO.{query,exec,prepare}
      - Doctrine.DBAL.Connection.{executeQuery,executeStatement,executeUpdate,prepare,query,exec}
      - Doctrine.DBAL.Connection.fetch{One,Associative,Numeric,AllAssociative,AllNumeric,AllKeyValue,FirstColumn}
      - "{Doctrine.ORM.EntityManager,*}.{createQuery,createNativeQuery}"
    sink: {sql-injection: 0|query|sql|statement|dql}
    passes: []
  - names: ["builtins.mysqli.{query,real_query,multi_query,prepare,execute_query}", "builtins.mysql_{query,unbuffered_query}"]
    sink: {sql-injection: 0|query}
    dialect: mysql
    passes: []
  - names: ["builtins.mysqli_{query,real_query,multi_query,prepare,execute_query,stmt_prepare}", builtins.mysql_db_query]
    sink: {sql-injection: 1|query}
    dialect: mysql
    passes: []
  - names: ["builtins.SQLite3.{query,exec,prepare,querySingle}", builtins.mssql_query]
    sink: {sql-injection: 0|query}
    dialect: standard-sql
    passes: []
  - names: builtins.{sqlsrv_query,sqlsrv_prepare,oci_parse,db2_exec,db2_prepare,pg_send_query}
    sink: {sql-injection: 1|query|sql}
    dialect: standard-sql
    passes: []
  - {names: "builtins.odbc_{exec,prepare}", sink: {sql-injection: 1|query}, passes: []}
  # The connection may be left out.
  - {names: "builtins.{pg_query,pg_exec,sqlite_query}", sink: {sql-injection: "*"}, dialect: standard-sql, passes: []}
  - {names: builtins.pg_query_params, sink: {sql-injection: 0}, dialect: standard-sql, passes: []}
  - {names: builtins.pg_query_params, when: {2: [given]}, sink: {sql-injection: 1}, dialect: standard-sql}
  - {names: builtins.pg_prepare, sink: {sql-injection: 1..}, dialect: standard-sql, text: ., passes: []}
  # A connection mostly comes from a variable of no declared type, so the text says what it is.
  - names: "*.{query,exec,execute,prepare,real_query,multi_query,execute_query,querySingle,executeQuery,executeStatement,fetchOne,fetchAssociative,fetchAllAssociative}"
    sink: {sql-injection: 0}
    text: (?is)^[\W\x00\x01]*(select|insert|update|delete|replace|with|call|create|alter|drop|truncate|show)\s|\s(where|order by|values|limit)\b
    passes: []
  - {names: "*.{andWhere,orWhere,andHaving,orHaving,addSelect,addOrderBy,addGroupBy}", imports: Doctrine, sink: {sql-injection: 0}, passes: []}
  - {names: "*.{where,having,orderBy,groupBy}", imports: Doctrine, sink: {sql-injection: 0}, passes: []}
  - {names: "*.{bindValue,bindParam,bind_param,setParameter,setParameters,setMaxResults,setFirstResult,findBy,findOneBy}", passes: []}

  - names:
      - builtins.{mysql,mysqli}_fetch_{assoc,array,row,object,all,column}
      - builtins.pg_fetch_{assoc,array,row,object,all,result}
      - builtins.{mysql_result,sqlsrv_fetch_array,sqlsrv_fetch_object,oci_fetch_assoc,oci_fetch_array,odbc_fetch_array}
      - "*.{fetch_assoc,fetch_array,fetch_row,fetch_object,fetch_all,fetch,fetchAll,fetchObject,fetchArray}"
    source: database

  - {names: "builtins.mysqli_{real_escape_string,escape_string}", passes: [1], effect: &slashed {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}
  - {names: ["builtins.mysql_{real_escape_string,escape_string}", "builtins.mysqli.{real_,}escape_string", "*.real_escape_string"], passes: [0], effect: *slashed}
  - names: ["builtins.{pg,sqlite,db2}_escape_string", builtins.SQLite3.escapeString]
    passes: ["*"]
    effect: {escapes: "[']", spelled: doubled, note: escapes its quotes}
  - names: ["builtins.pg_escape_{literal,identifier}", builtins.PDO.quote, "Doctrine.DBAL.Connection.{quote,quoteIdentifier}"]
    passes: ["*"]
    effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}
  - names: "*.{quote,quoteIdentifier,escape_string,escapeString}"
    passes: ["*"]
    effect: {mark: conditional, detail: [sql-injection], note: has the name of a defence but an object of unknown type}

  - {names: "builtins.ldap_{search,list,read}", sink: {ldap-injection: 2|filter}, passes: []}
  - names: builtins.ldap_escape
    only: &ignores-nothing {1|ignore: [absent, "", null]}
    unless: {2|flags: [builtins.LDAP_ESCAPE_DN]}
    effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}
  - names: builtins.ldap_escape
    only: *ignores-nothing
    unless: {2|flags: [builtins.LDAP_ESCAPE_FILTER]}
    effect: {escapes: '["#+,;<=>\\]', spelled: codes, note: escapes it for a distinguished name}
  - {names: builtins.ldap_escape, op: changed}
