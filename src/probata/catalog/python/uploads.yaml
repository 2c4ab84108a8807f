# Where a file is written under the name that its uploader gave it.
version: 1

calls:
  - names: "*.save"
    sink: {unrestricted-upload: 0|dst|name|destination|fp}
    input: &uploaded-name '(\.files\..+|\)|\.(post|form)\..+|FieldStorage\..+)\.(raw_)?filename$|\.FILES\..+\.name$'
  - names: [builtins.open, aiofiles.open]
    when: {1|mode: &writing ["~[wax]"]}
    sink: {unrestricted-upload: 0|file}
    input: *uploaded-name
  - {names: pathlib.Path.open, when: {0|mode: *writing}, sink: {unrestricted-upload: self}, input: *uploaded-name}
  - {names: "{pathlib.Path,*}.write_bytes", sink: {unrestricted-upload: self}, input: *uploaded-name}
  - {names: "shutil.{copy,copy2,copyfile,move}", sink: {unrestricted-upload: 1|dst}, input: *uploaded-name}
