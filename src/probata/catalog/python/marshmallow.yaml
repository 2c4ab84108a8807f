# Marshmallow. A field that is declared as a number or a date holds no free text once it is loaded.
version: 1

types:
  - names: marshmallow.fields.{Int,Integer,Float,Number,Decimal,Bool,Boolean,UUID,Date,DateTime,Time,Enum}
    narrow: true

calls:
  - {names: "marshmallow.Schema.{load,loads}", op: declared-fields, operands: [self, 0|data]}
