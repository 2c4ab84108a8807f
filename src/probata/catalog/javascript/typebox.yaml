# TypeBox, which builds JSON Schemas.
version: 1
aliases:
  "{@sinclair/typebox,@fastify/type-provider-typebox}": typebox
  typebox.Type: typebox
calls:
  - {names: "typebox.{Number,Integer,Boolean,Null,Literal,Enum}", schema: {effect: &narrow {mark: safe, note: admits no free text}}}
  - {names: typebox.String, only: {0.format: [uuid, date, time, date-time]}, schema: {effect: *narrow}}
  - {names: typebox.String, when: {0.pattern: [given]}, schema: {does: pattern, of: 0.pattern}}
  - {names: typebox.String, schema: {effect: {mark: stringified, note: admits only plain strings}}}
  - {names: "typebox.{Any,Unknown,Record}", schema: {}}
  - {names: typebox.Object, schema: {does: object}}
  - {names: "typebox.{Array,Tuple}", schema: {does: list}}
  - {names: "typebox.{Union,Optional,Readonly,Partial,Required}", schema: {does: union}}
