# Formats whose loaders can build any object.
version: 1

aliases:
  "{cPickle,_pickle,dill,cloudpickle,six.moves.cPickle}": pickle

calls:
  - names: ["pickle.{load,loads,Unpickler}", "marshal.{load,loads}", "jsonpickle.{decode,loads}"]
    sink: {unsafe-deserialization: 0|file|data|string}
    passes: []
  - names: yaml.{load,load_all}
    unless: {1|Loader: [yaml.SafeLoader, yaml.CSafeLoader, yaml.BaseLoader, yaml.CBaseLoader, yaml.loader.SafeLoader]}
    because: the safe loader builds only plain data
    sink: {unsafe-deserialization: 0|stream}
  - names: yaml.{unsafe_load,unsafe_load_all}
    sink: {unsafe-deserialization: 0|stream}
  - names: yaml.{load,load_all,safe_load,safe_load_all}
    op: changed
    effect: {mark: structured}
