# ADO.NET and its providers, Entity Framework, Dapper, NHibernate, MongoDB and LDAP.
version: 1

aliases:
  "{System.Data.{IDb,Common.Db},{System,Microsoft}.Data.SqlClient.Sql,System.Data.{OleDb.OleDb,Odbc.Odbc,SQLite.SQLite},Microsoft.Data.Sqlite.Sqlite,Npgsql.Npgsql,{MySql.Data.MySqlClient,MySqlConnector}.MySql,Oracle.ManagedDataAccess.Client.Oracle}Command": System.Data.IDbCommand
  "{System.Data.{IDb,Common.Db},{System,Microsoft}.Data.SqlClient.Sql,System.Data.{OleDb.OleDb,Odbc.Odbc,SQLite.SQLite},Microsoft.Data.Sqlite.Sqlite,Npgsql.Npgsql,{MySql.Data.MySqlClient,MySqlConnector}.MySql,Oracle.ManagedDataAccess.Client.Oracle}Connection": System.Data.IDbConnection
  "{System.Data.{I,Common.Db},{System,Microsoft}.Data.SqlClient.Sql,System.Data.{OleDb.OleDb,Odbc.Odbc,SQLite.SQLite},Microsoft.Data.Sqlite.Sqlite,Npgsql.Npgsql,{MySql.Data.MySqlClient,MySqlConnector}.MySql,Oracle.ManagedDataAccess.Client.Oracle}DataReader": System.Data.IDataReader
  "{{System,Microsoft}.Data.SqlClient.Sql,System.Data.{OleDb.OleDb,Odbc.Odbc,SQLite.SQLite},Npgsql.Npgsql,{MySql.Data.MySqlClient,MySqlConnector}.MySql,Oracle.ManagedDataAccess.Client.Oracle}DataAdapter": System.Data.IDataAdapter
  System.Data.Entity.{,I}DbSet: Microsoft.EntityFrameworkCore.DbSet
  System.Linq.I{,Ordered}Queryable: Microsoft.EntityFrameworkCore.DbSet
  System.Data.Entity.DbContext: Microsoft.EntityFrameworkCore.DbContext
  Microsoft.AspNetCore.Identity.EntityFrameworkCore.IdentityDbContext: Microsoft.EntityFrameworkCore.DbContext

calls:
  # ADO.NET.
  - {names: [System.Data.IDbCommand, System.Data.IDataAdapter, Npgsql.NpgsqlBatchCommand, Npgsql.NpgsqlDataSource.CreateCommand], sink: {sql-injection: 0|cmdText|commandText}, passes: []}
  - {names: "*.CommandText=", sink: {sql-injection: 0}}
  - {names: System.Data.IDbConnection, passes: []}
  - {names: ["{System.Data.IDbConnection,Npgsql.NpgsqlDataSource,*}.CreateCommand"], passes: [], returns: System.Data.IDbCommand}
  - {names: "*.GetDbConnection", passes: [], returns: System.Data.IDbConnection}
  - {names: "System.Data.IDbCommand.ExecuteReader{,Async}", passes: [], returns: System.Data.IDataReader}
  - {names: "System.Data.IDbCommand.ExecuteScalar{,Async}", source: database}
  - {names: ["System.Data.IDbCommand.ExecuteNonQuery{,Async}", "*.AddWithValue"], passes: []}
  - {names: "System.Data.IDataReader.{[],GetValue,GetFieldValue,GetFieldValueAsync,GetString}", source: database}
  - {names: System.Data.IDataReader.GetString, is_text: true}
  - {names: System.Data.IDataReader.<any>, passes: []}
  - {names: "{MySql.Data.MySqlClient,MySqlConnector}.MySqlHelper.EscapeString", effect: {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}

  # Dapper adds its methods to any connection.
  - {names: &reads "{System.Data.IDbConnection,Dapper.SqlMapper}.{Query{,First,FirstOrDefault,Single,SingleOrDefault,Multiple,Unbuffered},ExecuteScalar,ExecuteReader}{,Async}", source: database}
  - {names: &runs [*reads, "{System.Data.IDbConnection,Dapper.SqlMapper}.Execute{,Async}"], unless: {self: [absent]}, sink: {sql-injection: 0|sql}, passes: []}
  - {names: *runs, when: {self: [absent]}, sink: {sql-injection: 1|sql}, passes: []}
  - {names: Dapper.CommandDefinition, op: same, operands: [0|commandText]}
  - names: "*.{Query{,First,FirstOrDefault,Single,SingleOrDefault,Multiple},Execute,ExecuteScalar,ExecuteReader}{,Async}"
    sink: {sql-injection: 0|sql}
    text: '(?is)\b(select\b.*\bfrom|insert\s+into|update\b.*\bset|delete\s+from|exec(ute)?\s|where\s|order\s+by)'
    passes: []

  # Entity Framework. The holes of an interpolated string become parameters, unless the method's name ends in `Raw`.
  - names:
      - "{Microsoft.EntityFrameworkCore.DbSet,*}.{FromSqlRaw,SqlQueryRaw}"
      - "*.{ExecuteSqlRaw,ExecuteSqlCommand,ExecuteStoreCommand,ExecuteStoreQuery}{,Async}"
      - "*.{CreateSQLQuery,CreateQuery}"
    sink: {sql-injection: 0|sql}
    passes: []
  - {names: "*.{FromSql,FromSqlInterpolated,ExecuteSql{,Interpolated}{,Async}}", passes: []}
  # Entity Framework 6 has a method of this name too, which takes text.
  - {names: &query "{Microsoft.EntityFrameworkCore.DbSet,*}.SqlQuery", passes: []}
  - {names: *query, sink: {sql-injection: 0}, given: the project must use Entity Framework 6 and not its Core}
  - names: Microsoft.EntityFrameworkCore.DbSet.{Where,Include,ThenInclude,OrderBy,OrderByDescending,ThenBy,ThenByDescending,Skip,Take,Distinct,AsNoTracking,AsTracking,AsSplitQuery,AsQueryable,IgnoreQueryFilters,FromSql,FromSqlRaw,FromSqlInterpolated,Select,SelectMany}
    passes: []
    returns: Microsoft.EntityFrameworkCore.DbSet
  - {names: "Microsoft.EntityFrameworkCore.DbSet.{Any,All,Count,LongCount,Sum,Add,AddRange,Update,Remove,RemoveRange,Attach,ExecuteDelete,ExecuteUpdate}{,Async}", passes: []}
  - {names: [Microsoft.EntityFrameworkCore.DbSet.<any>, "Microsoft.EntityFrameworkCore.DbContext.Find{,Async}"], source: database}

  - {names: [MongoDB.Bson.BsonDocument.Parse, MongoDB.Driver.JsonFilterDefinition], sink: {nosql-injection: 0}, text: '\{'}
  - {names: MongoDB.Bson.BsonJavaScript, sink: {nosql-injection: 0}}

  # LDAP.
  - {names: System.DirectoryServices.DirectoryEntry, passes: [], returns: System.DirectoryServices.DirectoryEntry}
  - {names: System.DirectoryServices.DirectorySearcher, sink: {ldap-injection: "*"}, text: "=", passes: []}
  - {names: System.DirectoryServices.DirectorySearcher.Filter=, sink: {ldap-injection: 0}}
  - {names: System.DirectoryServices.Protocols.SearchRequest, sink: {ldap-injection: 1|ldapFilter}, passes: []}
  - {names: "Novell.Directory.Ldap.{,I}LdapConnection.Search{,Async}", sink: {ldap-injection: 2|filter}, passes: []}
