# SQLAlchemy 1 and 2, and SQLModel. An expression binds its values, so only raw text can carry an injection.
# `text()` keeps its input, and the sink is the call that takes the text.
version: 1

aliases:
  "sqlalchemy.{sql,expression,elements,selectable,future,engine,base}": sqlalchemy
  "sqlalchemy.orm.{session,query,scoping}": sqlalchemy.orm
  sqlalchemy.ext.asyncio.session: sqlalchemy.ext.asyncio
  "sqlalchemy.ext.asyncio.{AsyncEngine,AsyncConnection}": sqlalchemy.Connection
  sqlalchemy.Engine: sqlalchemy.Connection
  "{sqlalchemy.ext.asyncio,sqlmodel.ext.asyncio.session}.AsyncSession": sqlalchemy.orm.Session
  sqlalchemy.ext.asyncio.async_sessionmaker: sqlalchemy.orm.sessionmaker
  sqlalchemy.ext.asyncio.async_scoped_session: sqlalchemy.orm.scoped_session
  sqlmodel.Session: sqlalchemy.orm.Session
  "sqlalchemy.{Select,Insert,Update,Delete}": sqlalchemy.Statement

types:
  - {names: sqlalchemy.orm.scoped_session, extends: sqlalchemy.orm.Session}
  - {names: sqlalchemy.orm.Session, extends: sqlalchemy.Connection}

attributes:
  - {names: "sqlalchemy.Connection.{engine,bind}", type: sqlalchemy.Connection}

calls:
  # Engines, connections and sessions.
  - names:
      - "{sqlalchemy,sqlmodel}.create_engine"
      - sqlalchemy.{engine_from_config,ext.asyncio.create_async_engine}
      - sqlalchemy.Connection.{connect,begin,execution_options,connection,get_bind}
      - alembic.op.get_bind
    passes: []
    returns: sqlalchemy.Connection
  - {names: sqlalchemy.Connection.raw_connection, passes: [], returns: dbapi.Connection}
  - {names: "sqlalchemy.orm.{sessionmaker,scoped_session}", passes: []}
  - names: ["sqlalchemy.orm.{Session,sessionmaker.(),sessionmaker.begin,scoped_session.()}"]
    passes: []
    returns: sqlalchemy.orm.Session
  - {names: "sqlalchemy.orm.Session.{add,add_all,delete,refresh,flush}", passes: []}
  - {names: "sqlalchemy.orm.Session.{get,get_one,merge}", source: database}

  # Running a statement. What comes out of an unknown call is far more often an expression than a string.
  - {names: sqlalchemy.Connection.exec_driver_sql, sink: {sql-injection: 0|statement}, source: database}
  - names: sqlalchemy.Connection.{execute,exec,scalar,scalars,stream,stream_scalars}
    sink: {sql-injection: 0|statement}
    shape: body
    text: ^$|[\s\x00]
    source: database
  - names: &runners
      - "{sqlalchemy.Connection,*}.{execute,exec,scalar,scalars,stream,stream_scalars}"
      - "*.{fetch_all,fetch_one,fetch_val}"
    when: {0|statement|query: [sqlalchemy.TextClause]}
    sink: {sql-injection: 0|statement|query}
  - names: *runners
    when: {0|statement|query: [sqlalchemy.TextClause, sqlalchemy.Statement]}
    source: database

  # Raw text.
  - names: "{sqlalchemy,sqlmodel,flask_sqlalchemy.SQLAlchemy}.{text,literal_column}"
    passes: [0|text]
    returns: sqlalchemy.TextClause
  - {names: sqlalchemy.DDL, passes: [0|statement], returns: sqlalchemy.TextClause}
  - names: sqlalchemy.TextClause.{bindparams,params,columns,execution_options,label,asc,desc,subquery}
    op: same
    returns: sqlalchemy.TextClause
  - names: &operators "{sqlalchemy,sqlmodel,flask_sqlalchemy.SQLAlchemy}.{and_,or_,not_,asc,desc,distinct}"
    when: {0..: [sqlalchemy.TextClause]}
    passes: [0..]
    returns: sqlalchemy.TextClause
  - {names: *operators, passes: []}

  # Expressions. A model's columns have no known type, so their operators are modelled for any object.
  - names:
      - "{sqlalchemy,sqlmodel}.{bindparam,literal,column,table,cast,case,between,tuple_,extract,Table}"
      - "*.{like,ilike,not_like,not_ilike,notlike,notilike,in_,not_in,notin_,is_,is_not,isnot,between}"
      - "*.{contains,icontains,istartswith,iendswith,regexp_match}"
    passes: []

  # Statements and queries. Each argument is judged alone, since raw text may stand beside a bound value.
  - names: &clauses
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy.SQLAlchemy}.select"
      - "{sqlalchemy.{Statement,orm.Query},flask_sqlalchemy.ModelQuery,*}.{filter,where,having}"
      - "{sqlalchemy.{Statement,orm.Query},flask_sqlalchemy.ModelQuery,*}.{order_by,group_by}"
      - "{sqlalchemy.{Statement,orm.Query},flask_sqlalchemy.ModelQuery,*}.{from_statement,select_from}"
      - "{sqlalchemy.Statement,sqlalchemy.orm.Query}.{join,outerjoin,add_columns,with_entities,limit,offset}"
      - "{sqlalchemy.orm.Session.query,*.query,flask_sqlalchemy.ModelQuery.()}"
    when: {0: [sqlalchemy.TextClause]}
    sink: {sql-injection: 0}
    passes: []
  - {names: *clauses, when: {1: [sqlalchemy.TextClause]}, sink: {sql-injection: 1}, passes: []}
  - {names: *clauses, when: {2..: [sqlalchemy.TextClause]}, sink: {sql-injection: 2..}, passes: []}
  - names: "{sqlalchemy.orm.Query,flask_sqlalchemy.ModelQuery}.{filter,having,from_statement}"
    unless: {0: [sqlalchemy.TextClause]}
    sink: {sql-injection: 0}
    text: (?i)\w\s*([=<>]|\s(like|in)\s)[\s'"(%]*$
    given: SQLAlchemy must be older than 1.3, which stopped taking a plain string as SQL
  - names: sqlalchemy.Statement.{prefix_with,suffix_with}
    sink: {sql-injection: 0..}

  - names:
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy.SQLAlchemy}.{select,insert,update,delete,exists,union}"
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy.SQLAlchemy}.{union_all,intersect,except_}"
      - sqlalchemy.dialects.{postgresql,mysql,sqlite}.insert
      - sqlalchemy.Statement.{where,filter,filter_by,having,order_by,group_by,limit,offset,slice,distinct}
      - sqlalchemy.Statement.{join,outerjoin,join_from,select_from,from_statement,from_select,subquery,cte}
      - sqlalchemy.Statement.{values,params,returning,options,execution_options,with_for_update}
      - sqlalchemy.Statement.{add_columns,with_only_columns,prefix_with,suffix_with,union,union_all}
      - sqlalchemy.Statement.{on_conflict_do_update,on_conflict_do_nothing,on_duplicate_key_update}
    passes: []
    returns: sqlalchemy.Statement
  - names: "*.{select,insert,update,delete}"  # Of a table.
    imports: sqlalchemy
    only: {0: [absent]}
    passes: []
    returns: sqlalchemy.Statement
  - {names: "*.{limit,offset}", passes: [self]}

  - names:
      - sqlalchemy.orm.Session.query
      - sqlalchemy.orm.Query.{filter,filter_by,where,having,order_by,group_by,limit,offset,slice,distinct}
      - sqlalchemy.orm.Query.{join,outerjoin,select_from,from_statement,add_columns,with_entities,union}
      - sqlalchemy.orm.Query.{params,options,execution_options,with_for_update,yield_per}
      - "*.filter_by"
    source: database
    returns: sqlalchemy.orm.Query
  - names: sqlalchemy.orm.Query.{get,all,first,one,one_or_none,scalar,get_or_404,first_or_404,paginate}
    source: database
  - {names: "sqlalchemy.orm.Query.{count,exists,update,delete,subquery}", passes: []}
