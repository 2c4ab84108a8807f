# Stores that speak SQL through a client of their own: BigQuery, Cassandra, ClickHouse and Spark.
version: 1

aliases:
  pyspark.sql.session: pyspark.sql
  google.cloud.bigquery.client: google.cloud.bigquery

attributes:
  - {names: pyspark.sql.SparkSession.builder, type: pyspark.sql.Builder}

calls:
  # BigQuery.
  - names: google.cloud.bigquery.Client{,.from_service_account_json}
    passes: []
    returns: google.cloud.bigquery.Client
  - names: google.cloud.bigquery.Client.{query,query_and_wait}
    sink: {sql-injection: 0|query}
    dialect: mysql
    source: database

  # Cassandra.
  - {names: cassandra.cluster.Cluster, passes: []}
  - {names: cassandra.cluster.Cluster.connect, passes: [], returns: cassandra.cluster.Session}
  - {names: cassandra.query.SimpleStatement, passes: [0|query_string]}
  - names: cassandra.cluster.Session.{execute,execute_async}
    sink: {sql-injection: 0|query}
    dialect: standard-sql
    source: database
  - names: cassandra.cluster.Session.prepare
    sink: {sql-injection: 0|query}
    dialect: standard-sql
    passes: []
    returns: cassandra.query.PreparedStatement
  - {names: cassandra.query.PreparedStatement.bind, passes: []}

  # ClickHouse.
  - {names: [clickhouse_driver.Client, clickhouse_connect.get_client], passes: [], returns: clickhouse.Client}
  - names: clickhouse.Client.{execute,execute_iter,query,query_df,query_dataframe,command}
    sink: {sql-injection: 0|query|cmd}
    dialect: mysql
    source: database

  # Spark.
  - {names: "pyspark.sql.Builder.{appName,master,config,remote,enableHiveSupport}", passes: [], returns: self}
  - names: pyspark.sql.{Builder.getOrCreate,SparkSession.getActiveSession,SQLContext}
    passes: []
    returns: pyspark.sql.SparkSession
  - {names: pyspark.sql.SparkSession.sql, sink: {sql-injection: 0|sqlQuery}, dialect: mysql, source: database}
  - {names: pyspark.sql.functions.expr, sink: {sql-injection: 0|str}, dialect: mysql, passes: []}
