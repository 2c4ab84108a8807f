# PyYAML and ruamel.yaml.
version: 1

aliases:
  "{oyaml,yaml.loader,yaml.cyaml}": yaml
  "{ruamel_yaml,ruamel.yaml.main}": ruamel.yaml

calls:
  - names: yaml.{load,load_all}
    when: {1|Loader: [absent, yaml.Loader, yaml.CLoader, yaml.UnsafeLoader, yaml.CUnsafeLoader]}
    sink: {unsafe-deserialization: 0|stream}
  - names: yaml.{load,load_all}
    unless: {1|Loader: [yaml.SafeLoader, yaml.CSafeLoader, yaml.BaseLoader, yaml.CBaseLoader]}
    because: the safe loader builds only plain data
    sink: {unsafe-deserialization: 0|stream}
    given: the loader must be one that calls functions, as `FullLoader` does before PyYAML 5.4
  - names: yaml.{full_load,full_load_all}
    sink: {unsafe-deserialization: 0|stream}
    given: PyYAML must be older than 5.4, in which the full loader stopped calling functions
  - names: yaml.{unsafe_load,unsafe_load_all}
    sink: {unsafe-deserialization: 0|stream}
  # Nothing needs these loaders but to build objects, so they are reported even where no input is seen.
  - names: yaml.{load,load_all}
    only: {1|Loader: [absent, yaml.Loader, yaml.CLoader, yaml.UnsafeLoader, yaml.CUnsafeLoader]}
    unless: &written-here {0|stream: [own]}
    flag: unsafe-deserialization
    given: &untrusted someone else must be able to write the document
  - {names: "yaml.{unsafe_load,unsafe_load_all}", unless: *written-here, flag: unsafe-deserialization, given: *untrusted}
  - names: ["yaml.{,safe_,full_,unsafe_}load{,_all}", "ruamel.yaml.{,safe_,round_trip_}load{,_all}"]
    op: changed
    effect: {mark: structured}

  - {names: ruamel.yaml.YAML, when: {typ: [unsafe]}, returns: ruamel.yaml.UnsafeYAML}
  - {names: "ruamel.yaml.UnsafeYAML.{load,load_all}", sink: {unsafe-deserialization: 0|stream}, passes: []}
  - {names: "ruamel.yaml.YAML.{load,load_all}", passes: [0|stream], effect: {mark: structured}}
  - names: ruamel.yaml.{load,load_all}
    when: {1|Loader: [absent, ruamel.yaml.Loader, ruamel.yaml.CLoader, ruamel.yaml.UnsafeLoader]}
    sink: {unsafe-deserialization: 0|stream}
