# JDBC, JPA, Hibernate, Spring's JDBC and Data, jOOQ, Jdbi and MongoDB.
version: 1

aliases:
  java.sql.{Prepared,Callable}Statement: java.sql.Statement
  org.hibernate.{Session,StatelessSession,classic.Session}: javax.persistence.EntityManager
  "{javax.persistence.TypedQuery,org.hibernate.{Query,SQLQuery,query.Query,query.NativeQuery}}": javax.persistence.Query
  org.springframework.jdbc.core.{JdbcOperations,namedparam.NamedParameterJdbc{Template,Operations}}: org.springframework.jdbc.core.JdbcTemplate
  org.springframework.jdbc.support.rowset.SqlRowSet: java.sql.ResultSet
  org.springframework.data.{repository.{Crud,ListCrud,PagingAndSorting}Repository,jpa.repository.JpaRepository,mongodb.repository.MongoRepository}: org.springframework.data.repository.Repository

calls:
  - {names: [java.sql.DriverManager.getConnection, javax.sql.DataSource.getConnection], passes: [], returns: java.sql.Connection}
  - {names: java.sql.DriverManager.getConnection, sink: {ssrf: 0}}
  - {names: "{java.sql.Connection,*}.createStatement", passes: [], returns: java.sql.Statement}
  - {names: "{java.sql.Connection,*}.prepare{Statement,Call}", sink: {sql-injection: 0}, passes: [], returns: java.sql.Statement}
  - {names: "java.sql.Statement.{execute,executeUpdate,executeLargeUpdate,addBatch}", sink: {sql-injection: 0}, passes: []}
  - {names: java.sql.Statement.executeQuery, sink: {sql-injection: 0}}
  - {names: "*.{executeQuery,executeUpdate}", sink: {sql-injection: 0}, text: &sql '(?i)\b(select|from|where|insert|update|delete)\b', passes: []}
  - {names: "java.sql.Statement.{executeQuery,getResultSet}", passes: [], returns: java.sql.ResultSet}
  - {names: java.sql.Statement.enquoteLiteral, effect: {mark: quoted, detail: [sql-injection], note: makes it one SQL literal}}
  - {names: "java.sql.ResultSet.get{String,NString,Object,Bytes,BinaryStream,CharacterStream}", source: database}
  - {names: "java.sql.ResultSet.get{String,NString}", is_text: true}
  - {names: "java.sql.{ResultSet,Statement}.<any>", passes: []}

  - {names: "org.hibernate.SessionFactory.{openSession,getCurrentSession}", passes: [], returns: javax.persistence.EntityManager}
  - {names: javax.persistence.EntityManagerFactory.createEntityManager, passes: [], returns: javax.persistence.EntityManager}
  - names: ["{javax.persistence.EntityManager,*}.create{Native,SQL,Selection,Mutation}Query", javax.persistence.EntityManager.createQuery]
    sink: {sql-injection: 0}
    passes: []
    returns: javax.persistence.Query
  - {names: "*.createQuery", sink: {sql-injection: 0}, text: *sql, passes: []}
  - {names: "javax.persistence.Query.{getResultList,getSingleResult,getResultStream,list,uniqueResult}", source: database}
  - {names: "javax.persistence.Query.set{Parameter,ParameterList,String,FirstResult,MaxResults,Hint}", passes: [], returns: self}
  - {names: "javax.persistence.EntityManager.{find,get,load,getReference}", source: database}
  - {names: "javax.persistence.{EntityManager,Query}.<any>", passes: []}
  - {names: org.hibernate.criterion.Restrictions.sqlRestriction, sink: {sql-injection: 0}, passes: []}

  - {names: ["*.get{,NamedParameter}JdbcTemplate"], returns: org.springframework.jdbc.core.JdbcTemplate}
  - names: org.springframework.jdbc.core.JdbcTemplate.query{,ForObject,ForList,ForMap,ForRowSet,ForStream}
    sink: {sql-injection: 0}
    source: database
  - names:
      - org.springframework.jdbc.core.{JdbcTemplate.{execute,update,batchUpdate,queryForInt,queryForLong},simple.JdbcClient.sql}
      - org.springframework.r2dbc.core.DatabaseClient.sql
      - org.springframework.data.jpa.domain.JpaSort.unsafe
      - org.jdbi.v3.core.Handle.{createQuery,createUpdate,execute,select}
    sink: {sql-injection: 0}
    passes: []
  # A connection may come first.
  - {names: &runs "org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute,batch,insertBatch}", sink: {sql-injection: 0}, passes: []}
  - {names: *runs, only: {0: [java.sql.Connection]}, sink: {sql-injection: 1}}
  - {names: *runs, sink: {sql-injection: 1}, text: '(?i)^\s*(select|insert|update|delete|merge|with|call)\s'}
  - {names: ["org.jooq.DSLContext.{fetch,fetchOne,execute,query,resultQuery}", "org.jooq.impl.DSL.{sql,condition}"], sink: {sql-injection: 0}, text: '\w', passes: []}
  - {names: org.springframework.data.repository.Repository.<any>, source: database}

  - names: [org.bson.Document.parse, com.mongodb.BasicDBObject.parse, org.springframework.data.mongodb.core.query.BasicQuery]
    sink: {nosql-injection: 0}
    text: '\{'
  - {names: com.mongodb.client.model.Filters.where, sink: {nosql-injection: 0}, passes: []}
