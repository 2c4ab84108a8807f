# MongoDB's driver and Mongoose.
version: 1

aliases:
  mongoose.Model: mongodb.Collection
  "{mongoose.Types,bson}.ObjectId": mongodb.ObjectId
  mongodb.ObjectID: mongodb.ObjectId

calls:
  - {names: ["*.collection", mongoose.model], passes: [], returns: mongodb.Collection}
  - names:
      - mongodb.Collection.{find,findOne,findOneAnd{Update,Replace,Delete,Remove},aggregate,exists,count,countDocuments}
      - mongodb.Collection.{{update,delete}{One,Many},replaceOne,update,remove}
    sink: {nosql-injection: 0}
    shape: query
    source: database
  - {names: mongodb.Collection.distinct, sink: {nosql-injection: 1}, shape: query, source: database}
  - {names: "mongodb.Collection.{$where,mapReduce}", sink: {nosql-injection: 0}, source: database}
  - {names: ["mongodb.Collection.{insert,insertOne,insertMany,create}", "{mongodb.Collection,*}.findById{,AndUpdate,AndDelete}"], source: database}

  # Other stores have methods of these names. Theirs take a `where`, and run no script.
  - &untyped
    names: "*.{find,findOne,findOneAnd{Update,Replace,Delete},{update,delete}{One,Many},countDocuments}"
    unless: {0.where: [given], 0.include: [given], 1.where: [given], 1.transaction: [given]}
    sink: {nosql-injection: 0}
    shape: query
    given: the object must be a MongoDB collection, or one that takes the same operators
  - {<<: *untyped, names: "*.update", when: {1: [given]}}
  - {<<: *untyped, given: null, text: '\bthis\.|\bobj\.'}
  - {names: "*.{update,save}", passes: [self]}
  - {names: "*.{findOne,findOneAnd{Update,Replace,Delete},{update,delete}{One,Many},countDocuments}", source: database}
  - {names: "*.find", passes: [self]}

  - {names: mongodb.ObjectId, effect: {mark: safe, note: turns it into a value that holds no free text}}
  # They leave a string as it is, so they are no defence where it is spliced into a script.
  - {names: [mongo-sanitize, mongoose.sanitizeFilter], effect: {mark: stringified, note: takes out the operators of a query}}
