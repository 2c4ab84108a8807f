# Under each CloudFormation type are the Terraform resources that it stands for, with the attributes that a
# check reads. An attribute's value is a dotted path among the properties, or `$itself` for a reference to the
# resource. A nested map is a block: one for each element at `from`, where its own paths start.

# Networks.
AWS::EC2::SecurityGroup:
  aws_security_group:
    ingress:
      from: SecurityGroupIngress
      <<: &ingress {ip_protocol: IpProtocol, from_port: FromPort, to_port: ToPort, cidr_ipv4: CidrIp, cidr_ipv6: CidrIpv6}
AWS::EC2::SecurityGroupIngress:
  aws_vpc_security_group_ingress_rule: *ingress
AWS::EKS::Cluster:
  aws_eks_cluster: {vpc_config: {public_access_cidrs: ResourcesVpcConfig.PublicAccessCidrs}}
AWS::ElasticLoadBalancingV2::Listener:
  aws_lb_listener: {ssl_policy: SslPolicy}
AWS::ApiGateway::DomainName:
  aws_api_gateway_domain_name: {security_policy: SecurityPolicy}
AWS::CloudFront::Distribution:
  aws_cloudfront_distribution:
    from: DistributionConfig
    default_cache_behavior: {viewer_protocol_policy: DefaultCacheBehavior.ViewerProtocolPolicy}
    viewer_certificate: {minimum_protocol_version: ViewerCertificate.MinimumProtocolVersion}

# Buckets. A policy may name its bucket by a reference or by its name.
AWS::S3::Bucket:
  aws_s3_bucket: {bucket: $itself, acl: AccessControl}
  aws_s3_bucket_public_access_block:
    - &block
      bucket: $itself
      block_public_acls: PublicAccessBlockConfiguration.BlockPublicAcls
      ignore_public_acls: PublicAccessBlockConfiguration.IgnorePublicAcls
      block_public_policy: PublicAccessBlockConfiguration.BlockPublicPolicy
      restrict_public_buckets: PublicAccessBlockConfiguration.RestrictPublicBuckets
    - {<<: *block, bucket: BucketName}
AWS::S3::BucketPolicy:
  aws_s3_bucket_policy: {bucket: Bucket, policy: PolicyDocument}

# Identities.
AWS::IAM::Role:
  aws_iam_role:
    assume_role_policy: AssumeRolePolicyDocument
    managed_policy_arns: ManagedPolicyArns
    permissions_boundary: PermissionsBoundary
    inline_policy: {from: Policies, policy: PolicyDocument}
AWS::IAM::User:
  aws_iam_user: {permissions_boundary: PermissionsBoundary}
  aws_iam_user_policy: {from: Policies, policy: PolicyDocument}
  aws_iam_user_policy_attachment: {policy_arn: ManagedPolicyArns}
AWS::IAM::Group:
  aws_iam_group_policy: {from: Policies, policy: PolicyDocument}
  aws_iam_group_policy_attachment: {policy_arn: ManagedPolicyArns}
AWS::IAM::Policy: &policy
  aws_iam_policy: {policy: PolicyDocument}
AWS::IAM::ManagedPolicy: *policy
AWS::IAM::RolePolicy: *policy
AWS::IAM::UserPolicy: *policy
AWS::IAM::GroupPolicy: *policy

# Resources with a policy of their own.
AWS::SQS::QueuePolicy: &queue
  aws_sqs_queue_policy: {policy: PolicyDocument}
AWS::SQS::QueueInlinePolicy: *queue
AWS::SNS::TopicPolicy: &topic
  aws_sns_topic_policy: {policy: PolicyDocument}
AWS::SNS::TopicInlinePolicy: *topic
AWS::KMS::Key: &key
  aws_kms_key: {policy: KeyPolicy}
AWS::KMS::ReplicaKey: *key
AWS::ECR::Repository:
  aws_ecr_repository_policy: {policy: RepositoryPolicyText}
AWS::SecretsManager::ResourcePolicy:
  aws_secretsmanager_secret_policy: {policy: ResourcePolicy}
AWS::Backup::BackupVault:
  aws_backup_vault_policy: {policy: AccessPolicy}
AWS::Events::EventBus:
  aws_cloudwatch_event_bus_policy: {policy: Policy}
AWS::Events::EventBusPolicy:
  aws_cloudwatch_event_bus_policy: {policy: {Statement: Statement}}
AWS::Lambda::Permission:
  aws_lambda_permission:
    principal: Principal
    source_arn: SourceArn
    source_account: SourceAccount
    principal_org_id: PrincipalOrgID
    function_url_auth_type: FunctionUrlAuthType
    invoked_via_function_url: InvokedViaFunctionUrl

# Databases and queues.
AWS::RDS::DBInstance:
  aws_db_instance: {publicly_accessible: PubliclyAccessible, storage_encrypted: StorageEncrypted}
AWS::RDS::DBCluster:
  aws_rds_cluster: {storage_encrypted: StorageEncrypted}
  aws_rds_cluster_instance: {publicly_accessible: PubliclyAccessible}
AWS::DocDB::DBCluster:
  aws_docdb_cluster: {storage_encrypted: StorageEncrypted}
AWS::Neptune::DBCluster:
  aws_neptune_cluster: {storage_encrypted: StorageEncrypted}
AWS::Redshift::Cluster:
  aws_redshift_cluster: {publicly_accessible: PubliclyAccessible, encrypted: Encrypted}
AWS::RedshiftServerless::Workgroup:
  aws_redshiftserverless_workgroup: {publicly_accessible: PubliclyAccessible}
AWS::DMS::ReplicationInstance:
  aws_dms_replication_instance: {publicly_accessible: PubliclyAccessible}
AWS::AmazonMQ::Broker:
  aws_mq_broker: {publicly_accessible: PubliclyAccessible}
AWS::ElastiCache::ReplicationGroup:
  aws_elasticache_replication_group:
    at_rest_encryption_enabled: AtRestEncryptionEnabled
    transit_encryption_enabled: TransitEncryptionEnabled
AWS::OpenSearchService::Domain: &search
  aws_opensearch_domain:
    access_policies: AccessPolicies
    encrypt_at_rest: {enabled: EncryptionAtRestOptions.Enabled}
    domain_endpoint_options: {enforce_https: DomainEndpointOptions.EnforceHTTPS}
AWS::Elasticsearch::Domain: *search
AWS::MSK::Cluster:
  aws_msk_cluster:
    encryption_info: {encryption_in_transit: {client_broker: EncryptionInfo.EncryptionInTransit.ClientBroker}}

# Machines and their disks.
AWS::EC2::Instance:
  aws_instance: &machine
    ebs_block_device: {encrypted: BlockDeviceMappings.Ebs.Encrypted}
    metadata_options: {http_tokens: MetadataOptions.HttpTokens}
AWS::AutoScaling::LaunchConfiguration:
  aws_launch_configuration: *machine
AWS::EC2::LaunchTemplate:
  aws_launch_template:
    from: LaunchTemplateData
    block_device_mappings: {ebs: {encrypted: BlockDeviceMappings.Ebs.Encrypted}}
    metadata_options: {http_tokens: MetadataOptions.HttpTokens}
AWS::EC2::Volume:
  aws_ebs_volume: {encrypted: Encrypted}
AWS::EFS::FileSystem:
  aws_efs_file_system: {encrypted: Encrypted}
AWS::CloudTrail::Trail:
  aws_cloudtrail: {enable_logging: IsLogging}

# SAM. `Policies` mixes managed policies with documents.
AWS::Serverless::Function:
  aws_iam_role:
    <<: &role
      managed_policy_arns: Policies
      permissions_boundary: PermissionsBoundary
      inline_policy: {from: Policies, policy: {Statement: Statement}}
    assume_role_policy: AssumeRolePolicyDocument
AWS::Serverless::StateMachine:
  aws_iam_role: *role
AWS::Serverless::Api:
  aws_api_gateway_domain_name: {security_policy: Domain.SecurityPolicy}
