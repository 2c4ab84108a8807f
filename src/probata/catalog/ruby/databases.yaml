# Active Record, Sequel, Redis, and the drivers pg, mysql2 and sqlite3.
# A relation is taken for its model's class, whose scopes it has.
version: 1

aliases:
  ApplicationRecord: ActiveRecord.Base

calls:
  # A hash's values are bound, and so is all that follows the text.
  - names: "*.{where,rewhere,not,having,find_by,find_by!,find_sole_by,find_or_create_by,find_or_create_by!,find_or_initialize_by,delete_by,destroy_by,update_all,joins,from,group,reselect,find_by_sql,count_by_sql}"
    unless: &fields {0: [ActionController.Parameters, ActionController.Unfiltered]}
    sink: {sql-injection: 0}
    shape: body
  - {names: "*.select", only: {_block: [absent]}, sink: {sql-injection: 0..}, shape: body, source: database, returns: self}
  # Text alone is a key here, and an array is a condition.
  - {names: "*.exists?", sink: {sql-injection: "0.0"}, text: ., passes: []}
  - {names: "*.exists?", unless: *fields, sink: {sql-injection: 0}, shape: body, text: ^$, only_remote: true, given: "the parameter must be sent as an array, which is read as a condition"}
  - names: "*.{order,reorder,pluck,pick}"
    unless: {_only_columns: [true]}
    because: since Rails 6.1 it refuses any text but a list of columns
    sink: {sql-injection: 0..}
    shape: body
    given: Rails must be older than 6.1, which refuses any text but a list of columns
  - {names: "ActiveRecord.Base.{count,sum,lock}", sink: {sql-injection: 0}, shape: body}
  - {names: "ActiveRecord.Base.{count,sum}", passes: []}
  - {names: "*.{average,minimum,maximum}", sink: {sql-injection: 0}, shape: body, passes: []}
  - {names: "*.calculate", sink: {sql-injection: 1}, shape: body, passes: []}
  - {names: [Arel.sql, Arel.Nodes.SqlLiteral, Sequel.lit, "*.with_sql"], sink: {sql-injection: 0}, passes: []}
  - {names: "*.{execute,exec_query,exec_insert,exec_update,exec_delete,select_all,select_one,select_rows,select_value,select_values}", sink: {sql-injection: 0}, source: database}

  - names:
      - "*.{rewhere,not,or,having,joins,left_joins,left_outer_joins,includes,preload,eager_load,references,from,group,reselect}"
      - "*.{order,reorder,limit,offset,unscope,find_by_sql,page,per,paginate,ransack}"
    when: {"*": [given]}
    source: database
    returns: self
  - {names: ["*.{where,distinct,unscoped}", "ActiveRecord.Base.{all,none,merge,except,in_batches,lock}"], source: database, returns: self}
  - names:
      - "*.{find_by,find_by!,find_sole_by,find_or_create_by,find_or_create_by!,find_or_initialize_by,first_or_create,first_or_create!,first_or_initialize}"
      - ActiveRecord.Base.{find,first,first!,last,last!,take,take!,sole,find_signed,find_signed!}
    source: database
    returns: instance
  - {names: "*.find", only: {_block: [absent]}, source: database, returns: instance}
  - {names: "*.{pluck,pick}", source: database}
  - {names: ["*.{count,count_by_sql,ids,update_all,delete_by,destroy_by,delete_all,destroy_all,destroy,destroy!,save,save!,valid?}", ActiveRecord.Base.delete], passes: []}
  - {names: "*.{errors,full_messages}", passes: []}
  # What the front end makes of a model's validations.
  - {names: "*.<valid>", passes: []}
  - {names: Kernel.<demand>, op: demand}
  - {names: Kernel.<validator>, guard: {mark: conditional, note: is a constraint that may not be enforced}}
  # A record's key and its times are the database's own.
  - {names: "*.{id,created_at,updated_at}", passes: [self], effect: {mark: safe, note: turns it into a value that holds no free text}}

  - names: &writes ["ActiveRecord.Base{,.create,.create!,.build}", "*.{create,create!,build,update,update!,update_attributes,update_attributes!,update_columns,assign_attributes,attributes=}"]
    when: {-1: [ActionController.Unfiltered]}
    sink: {mass-assignment: -1}
    given: the record must have a field that the client should not set
  - {names: *writes, when: {-1: [ActionController.Privileged]}, sink: {mass-assignment: -1}, given: ordinary users must be able to submit it}
  - {names: "*.{update,update!,update_attributes,update_attributes!,update_attribute,update_column,update_columns}", passes: []}
  - {names: "ActiveRecord.Base.{create,create!,build}", source: database, returns: instance}

  - {names: ["ActiveRecord.Base.{connection,lease_connection}"], passes: [], returns: ActiveRecord.Connection}
  - {names: "ActiveRecord.Connection.{query,insert,update,delete}", sink: {sql-injection: 0}, source: database}
  - {names: ["*.quote", "{PG.Connection,*}.escape_literal", Sequel.Database.literal], op: changed, operands: [0], effect: {mark: quoted, detail: [sql-injection], note: has the driver quote it}}
  - {names: ["*.quote_{column,table}_name", "PG.Connection.{quote_ident,escape_identifier}"], op: changed, operands: [0], effect: {mark: quoted, detail: [sql-injection], note: quotes it as a name}}
  - {names: ["*.quote_string", "PG.Connection.escape{,_string}", SQLite3.Database.quote], op: changed, operands: [0], effect: {escapes: "[']", spelled: doubled, note: escapes its quotes}}
  - {names: Mysql2.Client.escape, op: changed, operands: [0], effect: {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}
  # They bind the values after the first, and leave that as it is.
  - {names: "*.sanitize_sql{,_array,_for_conditions,_for_assignment,_for_order}", op: body, operands: [0]}
  - {names: "*.sanitize_sql_like", op: same, operands: [0]}

  - {names: "PG.{connect,Connection.open}", passes: [], returns: PG.Connection}
  - {names: SQLite3.Database.open, passes: [], returns: SQLite3.Database}
  - {names: "Sequel.{connect,sqlite,postgres,mysql2}", passes: [], returns: Sequel.Database}
  - names:
      - PG.Connection.{exec,query,async_exec,sync_exec,exec_params}
      - "*.exec_params"
      - SQLite3.Database.{query,prepare,execute,execute2,execute_batch,get_first_row,get_first_value}
      - Sequel.Database.{run,fetch,[]}
    sink: {sql-injection: 0}
    shape: body
    source: database
  - {names: PG.Connection.prepare, sink: {sql-injection: 1}, passes: []}
  - {names: "Mysql2.Client.{query,prepare}", sink: {sql-injection: 0}, dialect: mysql, source: database}

  # What Redis holds is not made of its key.
  - {names: ["Redis.{get,mget,getdel}", "*.{hget,hmget,hgetall,hkeys,hvals,lrange,lindex,lpop,rpop,smembers,zrange,zrevrange}"], source: database}
  - {names: ["Redis.{set,del,type,exists,incr,decr,expire,ttl}", "*.{hlen,llen,scard,zcard,strlen,sismember}"], passes: []}
