# conda's packages that PyPI does not know by the same name.
version: 1
renamed:
  docker-py: docker
  matplotlib-base: matplotlib
  msgpack-python: msgpack
  py-opencv: opencv-python
  py-xgboost: xgboost
  pytables: tables
  python-duckdb: duckdb
  python-graphviz: graphviz
  pytorch: torch
  redis-py: redis
# Programs and native libraries. What has such a name on PyPI is something else.
unrelated: [blosc, curl, git, graphviz, lmdb, lz4, nodejs, openssl, python, redis, snappy, sqlite, xxhash, yaml, zlib, zstd]
