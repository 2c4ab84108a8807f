# Clients of cloud services: boto3, Google Cloud Storage, Azure Blob Storage, MinIO and Vault's hvac. A bucket names
# its own objects, as an archive does, and a name may hold `..`.
version: 1

aliases:
  boto3.session.Session: boto3.Session
  google.cloud.storage.client: google.cloud.storage
  azure.storage.blob.aio: azure.storage.blob
  hvac.v1.Client: hvac.Client

attributes:
  - {names: "boto3.Bucket.{objects,object_versions}", type: boto3.Objects}
  - {names: boto3.Resource.meta, type: boto3.Meta}
  - {names: boto3.Meta.client, type: boto3.Client}
  - {names: "hvac.{Client.secrets,Client.kv,Engine.kv,Engine.v1,Engine.v2}", type: hvac.Engine}

calls:
  # boto3.
  - {names: "boto3{,.Session}.client", passes: [], returns: boto3.Client}
  - {names: "boto3{,.Session}.resource", passes: [], returns: boto3.Resource}
  - {names: boto3.Resource.Bucket, passes: [], returns: boto3.Bucket}
  - {names: "boto3.{Resource,Bucket}.Object", passes: [], returns: boto3.Object}
  - {names: "boto3.Client.list_{objects,objects_v2,object_versions}", source: archive}
  - {names: boto3.Client.get_paginator, when: {0|operation_name: [~^list_object]}, passes: [], returns: boto3.Listing}
  - {names: [boto3.Listing.paginate, "boto3.Objects.{all,filter,limit,page_size}"], source: archive}
  - {names: [boto3.Client.get_object, boto3.Object.get], source: file}
  - {names: boto3.Client.download_file, sink: {path-traversal: 2|Filename}, passes: []}
  - {names: boto3.Bucket.download_file, sink: {path-traversal: 1|Filename}, passes: []}
  - names: ["boto3.{Client,Bucket,Object}.upload_file", boto3.Object.download_file]
    sink: {path-traversal: 0|Filename}
    passes: []
  # Athena, PartiQL, and the data interfaces of RDS and Redshift.
  - {names: boto3.Client.start_query_execution, sink: {sql-injection: QueryString}, passes: []}
  - {names: boto3.Client.execute_statement, sink: {sql-injection: Statement|sql|Sql}, source: database}

  # Google Cloud Storage.
  - {names: "google.cloud.storage.Client{,.from_service_account_json}", passes: [], returns: google.cloud.storage.Client}
  - {names: "google.cloud.storage.Client.{bucket,get_bucket}", passes: [], returns: google.cloud.storage.Bucket}
  - {names: "google.cloud.storage.{Client,Bucket}.list_blobs", source: archive}
  - {names: "google.cloud.storage.Bucket.{blob,get_blob}", passes: [], returns: google.cloud.storage.Blob}
  - {names: "google.cloud.storage.Blob.download_as_{bytes,string,text}", source: file}
  - {names: "*.{download_to_filename,upload_from_filename}", sink: {path-traversal: 0|filename}, passes: []}

  # Azure Blob Storage.
  - {names: "*.{list_blobs,walk_blobs,list_blob_names}", imports: azure, source: archive}
  - {names: "*.download_blob", imports: azure, source: file}

  # MinIO.
  - {names: minio.Minio, sink: {ssrf: 0|endpoint}, passes: []}
  - {names: minio.Minio, when: {cert_check: [false]}, flag: unverified-tls}
  - {names: minio.Minio.list_objects, source: archive}
  - {names: minio.Minio.get_object, source: file}
  - {names: "minio.Minio.{fget_object,fput_object}", sink: {path-traversal: 2|file_path}, passes: []}

  # Vault.
  - {names: hvac.Client, sink: {ssrf: 0|url}, passes: []}
  - {names: hvac.Client, when: {verify: [false]}, flag: unverified-tls}
  - names: ["hvac.Client.{read,list}", "hvac.Engine.{read_secret,read_secret_version,read_secret_metadata,list_secrets}"]
    source: database
