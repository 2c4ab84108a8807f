# redis-py. Its protocol keeps commands and values apart, so only a Lua script can be injected.
version: 1

aliases:
  "{redis.asyncio,redis.client,aioredis,valkey}": redis
  "redis.{StrictRedis,RedisCluster,Valkey}": redis.Redis
  flask_redis.FlaskRedis: redis.Redis

calls:
  - {names: "redis.{Redis,Redis.from_url,from_url,Redis.pipeline}", passes: [], returns: redis.Redis}
  - names: redis.Redis.{eval,eval_ro,script_load,register_script}
    sink: {code-injection: 0|script}
    passes: []
  - names:
      - redis.Redis.{get,getdel,getex,getset,mget,hget,hmget,hgetall,hvals,hkeys,keys,scan_iter}
      - redis.Redis.{lpop,rpop,blpop,brpop,lindex,lrange,smembers,spop,zrange,zrevrange,xread,xrange}
    source: database
  - names: redis.Redis.{set,setex,append,delete,exists,incr,decr,expire,ttl,hset,lpush,rpush,sadd,publish}
    passes: []
