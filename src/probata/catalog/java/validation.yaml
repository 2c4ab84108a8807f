# Bean Validation. The front end calls a constraint's `<admits>` wherever a framework would enforce it.
version: 1

calls:
  # A constraint of a group, or one that a framework may not be set up to enforce, holds in some runs only.
  - names: &pattern javax.validation.constraints.Pattern.<admits>
    only: &enforced {groups: [absent], perhaps: [absent], flags: [absent]}
    op: match-whole
    operands: [regexp, 0]
  - {names: *pattern, unless: {groups: [absent]}, guard: &perhaps {mark: conditional, note: is a constraint that may not be enforced}}
  - {names: *pattern, unless: {perhaps: [absent]}, guard: *perhaps}
  - {names: *pattern, unless: {flags: [absent]}, guard: *perhaps}
  - names: &numbers ["javax.validation.constraints.{Digits,Min,Max,DecimalMin,DecimalMax}.<admits>", "org.hibernate.validator.constraints.{Range,UUID}.<admits>"]
    only: *enforced
    guard: {mark: safe, note: fails on any free text}
  - {names: *numbers, unless: {groups: [absent]}, guard: *perhaps}
  - {names: *numbers, unless: {perhaps: [absent]}, guard: *perhaps}
  - names: javax.validation.constraints.{Size,NotNull,NotBlank,NotEmpty,Email}.<admits>
    passes: []
