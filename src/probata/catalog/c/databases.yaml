# SQLite, MySQL, libpq, ODBC and LDAP.
version: 1

calls:
  - {names: ["libc.sqlite3_{exec,get_table,prepare{,16}{,_v2,_v3}}"], sink: {sql-injection: 1}, dialect: standard-sql, passes: []}
  - {names: "libc.sqlite3_{,v}mprintf", sink: {printf-injection: 0}, op: printf}
  - {names: "libc.sqlite3_{,v}snprintf", sink: {printf-injection: 2}, op: printf, operands: [2..], overwrites: 1, returns: self}
  - {names: ["libc.sqlite3_column_{text,blob}", libc.PQgetvalue, libc.mysql_fetch_row], source: database, is_text: true}

  - {names: "libc.mysql_{query,real_query,stmt_prepare}", sink: {sql-injection: 1}, dialect: mysql, passes: []}
  - {names: "libc.mysql_real_escape_string{,_quote}", op: changed, operands: [2], overwrites: 1, effect: &slashed {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}
  - {names: libc.mysql_escape_string, op: changed, operands: [1], overwrites: 0, effect: *slashed}

  - {names: "libc.PQ{exec,execParams,sendQuery,sendQueryParams}", sink: {sql-injection: 1}, dialect: standard-sql, passes: []}
  - {names: "libc.PQ{prepare,sendPrepare}", sink: {sql-injection: 2}, dialect: standard-sql, passes: []}
  - {names: "libc.PQescape{Literal,Identifier}", op: changed, operands: [1], effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}}
  - {names: libc.PQescapeStringConn, op: changed, operands: [2], overwrites: 1, effect: &doubled {escapes: "[']", spelled: doubled, note: escapes its quotes}}
  - {names: libc.PQescapeString, op: changed, operands: [1], overwrites: 0, effect: *doubled}

  - {names: "libc.SQL{ExecDirect,Prepare}{,A,W}", sink: {sql-injection: 1}, passes: []}

  - {names: "libc.ldap_search{,_s,_st,_ext,_ext_s}{,A,W}", sink: {ldap-injection: 3}, passes: []}
  - {names: libc.ldap_bv2escaped_filter_value, op: changed, operands: [0], overwrites: 1, effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}}
