# MongoDB: PyMongo, Motor, Flask-PyMongo and MongoEngine.
version: 1

aliases:
  "pymongo.{AsyncMongoClient,mongo_client.MongoClient}": pymongo.MongoClient
  "{mongomock.MongoClient,montydb.MontyClient}": pymongo.MongoClient
  "motor.{motor_asyncio.AsyncIOMotorClient,motor_tornado.MotorClient}": pymongo.MongoClient
  "{motor.motor_asyncio.AsyncIOMotor,pymongo.asynchronous.database.Async}Database": pymongo.database.Database
  "{motor.motor_asyncio.AsyncIOMotor,pymongo.asynchronous.collection.Async}Collection":
    pymongo.collection.Collection
  bson.objectid.ObjectId: bson.ObjectId

attributes:
  - {names: flask_pymongo.PyMongo.cx, type: pymongo.MongoClient}
  - {names: flask_pymongo.PyMongo.db, type: pymongo.database.Database}

calls:
  - {names: [pymongo.MongoClient, flask_pymongo.PyMongo], passes: []}
  - names: pymongo.MongoClient.{[],get_database,get_default_database}
    passes: []
    returns: pymongo.database.Database
  - names: ["pymongo.database.Database.{[],get_collection,create_collection}"]
    passes: []
    returns: pymongo.collection.Collection

  # A collection that is reached by attribute has no known type, but few other things have these methods.
  - names:
      - "{pymongo.collection.Collection,*}.{find_one,find_one_or_404,find_one_and_{update,replace,delete}}"
      - pymongo.collection.Collection.{find,find_raw_batches,aggregate}
    sink: {nosql-injection: 0|filter|pipeline}
    shape: query
    source: database
  - names:
      - "{pymongo.collection.Collection,*}.{{update,delete}_{one,many},replace_one,count_documents}"
      - pymongo.collection.Collection.{update,remove,count}
    sink: {nosql-injection: 0|filter|spec}
    shape: query
    passes: []
  - names: pymongo.collection.Collection.distinct
    sink: {nosql-injection: 1|filter}
    shape: query
    source: database
  - {names: "{pymongo.collection.Collection,*}.{insert_one,insert_many}", passes: []}

  # Strings have a `find` too. It counts beside a driver's import, and elsewhere for scripts and spliced JSON.
  - &find {names: "*.find", imports: pymongo, sink: {nosql-injection: 0|filter}, shape: query, passes: [self]}
  - {<<: *find, imports: flask_pymongo}
  - {<<: *find, imports: motor}
  - {<<: *find, imports: bson}
  - {<<: *find, imports: mongomock}
  - {<<: *find, imports: montydb}
  - {names: "*.find", sink: {nosql-injection: 0|filter}, shape: query, text: '\{'}

  # Scripts that the server runs.
  - names: [pymongo.database.Database.eval, "{pymongo.collection.Collection,*}.{,inline_}map_reduce"]
    sink: {nosql-injection: 0|code|map}
    source: database
  - {names: [bson.Code, bson.code.Code], passes: [0|code]}

  - names: bson.ObjectId
    effect: {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: on-return, note: fails on any free text}
  - {names: bson.json_util.loads, op: changed, effect: {mark: structured}}

  # MongoEngine checks each value against its field, except in a raw query.
  - names: ["django.db.models.QuerySet.{(),filter,get}", "*.objects", mongoengine.Q]
    when: {__raw__: [given]}
    sink: {nosql-injection: __raw__}
    shape: query
  - {names: [django.db.models.QuerySet.(), "*.objects"], source: database}
