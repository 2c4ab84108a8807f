# How programs work on stored records, in calls that run none of their own code. The patterns are as in guards.yaml.
records:
  # The first words of a call, by its effect.
  reads:
    - a?(get|filter|first|find|select|fetch|load|list|read|query|lookup|all|count|exists)|(or )?where|one|single|take|scalars?
    - exclude|order by|paginate|values|objects|table|from|exec(ute)?|eq|and|options|join|populate|include|with|sole
    - (any|to list|to array) async|as no tracking|as split query|then include
  writes: [find .* and (update|replace), 'a?(update|save(?! changes)|upsert)', execute update, replace one, increment, decrement, fill, force fill, set password]
  creates: ['a?(create|insert)', bulk create, persist, 'add( range)?( async)?$']
  deletes: [find .* and (delete|remove), 'a?(delete|destroy|remove)', force delete, execute delete, drop, truncate, purge, wipe, trash]

  # A store's call that deletes all that it has.
  wipes: [drop (all|database), flush(all|db)]
  # It stores the fields that have been set.
  commits: [commit, flush, 'save changes( async)?']
  # Among those, the ones that lists and mappings have too.
  of_collections: [add, remove, fill]
  # No call of these names is on anything but records.
  unmistakable: ['.* by (id|pk|primary key|example)( .*)?', 'find (one|unique|many|all|first)( .*)?', (delete|update|insert) (one|many|all)]
  # A store's call whose first text names a table.
  tables: [table, from, collection]
  # In a call's name, these do not name the kind of record.
  fillers: ['((one|all|many|first|unique|row|rows|context|object|list|selective|val|value|table|script|raw|async|range) ?)+']

  # A call that finds records, and so may be confined to those of the user.
  queries: [get, filter, find, where, query, select, first, fetch, load, delete, destroy, remove, update, exec, execute, lookup, eq]

  # Whole names of calls that take a record's key, with nothing to say so.
  by_key:
    - a?get( (object )?or| one)?|find( or (fail|new)| async)?|destroy|first|load
    - .* by (id|pk|primary key|uuid)( .*)?|(get|find|select|delete|remove|load|read|fetch) (?!all|by|many|list|unique|first|one)\w+
  # In a name, it gives one record, and no longer a query.
  one: ['^a?get', first, one, single, sole, ^scalar$, unique, '^find( async)?$', ^find or, by (id|pk|primary key|uuid), ^load$, ^take$, row]
  # It tells whether there are records, or how many, or only points at one.
  withholding: [count, exists, any async, len, bool, redirect\w*, url for, reverse]
  # It puts what it has read into its arguments.
  filling: [scan, first, find, take, get, select]
  # It gives a statement the value of its next placeholder.
  binding: [bind]
  # It sends its arguments to the client.
  responses: [json\w*, render\w*, send\w*, write\w*, encode, '\w* ?response', view, html, ok, success, echo, print\w*]

  # A column, or a keyword, that names one record.
  keys: [id, pk, uuid, number]
  # The same for an account.
  account_keys: ['user ?name', login]
  # A keyword or a key that holds what is written, and so is no condition.
  written: [data, defaults, set, update, create, include, select, truncate, force, transaction]

  # The last words of the name, or of the type, of what holds records of one kind.
  repositories: [repo, repository, dao, mapper, collection, table, model]
  # What holds many kinds, each as a member or by a word in a call's name.
  stores: [db, database, mongo, prisma, store, storage, session, client, conn\w*, tx, trx, knex, em, entity manager, manager, queries]
  # The type of a member that holds all the records of the kind that it is named for.
  sets: [db set]
  # It has calls of the same names, and holds no records.
  others:
    - cache\w*|cookies?|headers?|context|ctx|kwargs|params|hash\w*|log\w*|config|settings|object|array|map|set|date|url|promise
    - files?|path|route|request|response|element|child|listener|attribute|class list|timeout|interval|stream|error|string|str|arr
    - (extensions|headers)( mut)?

  # The kind of record that stands for a user, and the library's classes from which it is made.
  accounts: ['(app |sys |custom |auth )?users?', 'accounts?', 'members?', 'customers?']
  account_bases: ['(abstract )?(base )?user( mixin)?', authenticatable, user details]
  # What a foreign key is given, if it refers to them.
  account_references: ['(auth |get )?users?( model| id)?']
  # A field that says whose a record is.
  owners:
    - (user|owner|author|account|customer|tenant|creator|created by|patient|member|buyer|org|organi[sz]ation)( id)?
    - (sender|recipient|assignee|assigned to|uploaded by)( id)?|owners|members|(assigned )?users( assigned)?
  # The same in SQL, as a regular expression.
  owner_column: (user|owner|account|tenant|member|author|customer|org|organi[sz]ation)_?id
  # A field of an account that gives it rights.
  ranks: [is (admin|staff|superuser), groups, user permissions, roles]
  # A program that has one of these in its text tells its users apart.
  rank_clues: [is_admin, isadmin, is_staff, is_superuser, role]

# Views that a library writes itself.
views:
  libraries: [django, rest_framework]
  # The settings that name their records, and the methods or settings that narrow them.
  models: [model, queryset]
  choosers: [get_queryset, get_object, filter_queryset, filter_backends, check_object_permissions]
  # Their bases, by what they do.
  by_key: [detail view, update, delete, retrieve, destroy, model view set]
  effects:
    reads: [detail, list, retrieve, model view set]
    creates: [create, '(?<!read only )model view set']
    writes: [update, '(?<!read only )model view set']
    deletes: [delete, destroy, '(?<!read only )model view set']
