# Pickle, and the formats that are built on it or are as powerful: dill, cloudpickle, `marshal`, `shelve`,
# jsonpickle, joblib, PyTorch and NumPy.
version: 1

aliases:
  "{cPickle,_pickle,pickle5,dill,cloudpickle,six.moves.cPickle}": pickle
  sklearn.externals.joblib: joblib

calls:
  - names:
      - "{pickle,marshal}.{load,loads}"
      - jsonpickle.{decode,loads}
      - joblib.load
    sink: {unsafe-deserialization: 0|file|data|str|string|filename}
    passes: []
  # A subclass is passed over, since the usual reason for one is to restrict `find_class`.
  - {names: pickle.Unpickler, passes: [0|file], returns: pickle.UnrestrictedUnpickler}
  - {names: pickle.UnrestrictedUnpickler.load, sink: {unsafe-deserialization: self}, passes: []}
  # What the program has just pickled holds only the objects that it gave.
  - names: ["{pickle,marshal}.dumps", "jsonpickle.{encode,dumps}"]
    passes: [0|obj|value]
    effect: {mark: safe, detail: [unsafe-deserialization], note: writes it as data}

  - names: shelve.{open,DbfilenameShelf}
    sink: {unsafe-deserialization: 0|filename}
    given: an attacker must be able to put a file where the path can lead
    passes: []
    returns: shelve.Shelf
  - {names: "shelve.Shelf.{[],get}", source: database}

  - names: torch.load
    when: {weights_only: [false]}
    sink: {unsafe-deserialization: 0|f}
  - names: torch.load
    unless: {weights_only: [true]}
    because: with `weights_only` it builds only tensors and plain data
    sink: {unsafe-deserialization: 0|f}
    given: PyTorch must be older than 2.6, which made `weights_only` the default
  - names: numpy.load
    when: {2|allow_pickle: [true]}
    sink: {unsafe-deserialization: 0|file}
  - {names: [torch.load, numpy.load], passes: []}

  # Formats that hold only data.
  - names: ["msgpack.{loads,unpackb}", "{tomllib,tomli,toml}.loads", cbor2.loads]
    op: changed
    effect: {mark: structured}
