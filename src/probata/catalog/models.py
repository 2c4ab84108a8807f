"""The rows of a library's model. `docs/catalog.md` is their manual."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from probata.core import protection
from probata.core.claims import Dialect, Store
from probata.core.marks import MarkKind, characters_in, characters_outside
from probata.core.messages import Message

_ARGUMENT = r"(\d+|[A-Za-z_]\w*)(\|\w+)*(\.[\w-]+)*"
_PAIR = rf"{_ARGUMENT}\+{_ARGUMENT}|\[{_ARGUMENT},{_ARGUMENT}\]"
Slot = Annotated[str, Meta(pattern=rf"^(self|\*|\[\*\]|\[\d\.\.\]|\*\*|\d+\.\.|{_ARGUMENT}|{_PAIR})$")] | int
"""Which arguments: `0|url` by position or keyword, `self`, `1..` onward, `*` all, `**` all keywords,
`[*]` the positional ones as one list, `[1..]` the same from there on, `-1` the last, `0.body` one item of an
argument, `0.cookie.secure` an item of that, `0+1` both as one line, `[0,1]` both as one list."""

Expected = tuple[bool | int | str | None, ...]
"""Constants, qualified names, `absent`, `given`, `input`, `own`, `module`, `<N` for a smaller number,
`agrees` for a function that only returns true, `refuses-internal` or `tests-address` for a dialer's hook,
`~pattern`, or how a regular expression backtracks: `exponential` or `polynomial`, with `-whole` to match it
all."""

SourceKind = Literal["remote", "local", "database", "file", "archive", "reply"]

CharacterClass = Annotated[str, Meta(pattern=r"(?s)^\[.+\]$")]
"""As a regular expression writes one: `[\\w.-]`."""

Spelling = Literal["entities", "percent", "codes", "backslashed", "doubled"]
_SPELLINGS: dict[Spelling, MarkKind] = {
    "entities": MarkKind.ENTITIES,
    "percent": MarkKind.PERCENT,
    "codes": MarkKind.CODES,
    "backslashed": MarkKind.BACKSLASHED,
    "doubled": MarkKind.ESCAPES,
}

Operation = Literal[
    # Text.
    "same", "changed", "constant", "text", "trim", "fill", "split-path", "part", "substring", "split",
    "format", "join", "split-last", "join-path", "join-url", "replace", "length",
    "substitute", "parse-url", "common-path", "common-prefix", "split-extension", "join-words",
    "escape-markup", "normalise", "relative-path",
    "character", "build", "printf", "descend", "record", "pairs", "put", "setting", "host", "scheme",
    "equals", "contains",
    "verbs", "adjoin", "contains-any", "replace-pairs", "object", "split-address",
    # Tests.
    "starts-with", "ends-with", "find", "match", "match-whole", "search", "inside",
    "demand", "forbid", "all", "any", "truth", "subset", "pattern", "search-once", "group",
    # Containers and objects.
    "list", "mapping", "append", "insert", "extend", "pop", "get", "set", "set-default", "update", "reorder",
    "keys", "values", "items", "unpacked", "body", "element", "enumerate", "zip", "get-member", "members",
    "section-get", "section-set", "write", "written", "partial", "hold", "itself", "last",
    "get-global", "declared-fields", "view", "name-view", "bind", "rehost", "extend-url",
    # Methods of strings and lists, and functions that they are given.
    "substitute-in", "replace-first", "join-with", "concatenate", "merge",
    "from-pairs", "pick", "first", "filter", "every", "some", "fold",
    # Optional values, iterators and builders.
    "entries", "run", "transform", "keep", "otherwise", "as-type", "nothing", "lengthen", "push-path",
    "add-word", "add-words", "empty-text", "empty-list",
]  # fmt: skip


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    names: str | tuple[str, ...]
    """Qualified names, with `{a,b}` for alternatives. `*.name` is a member of an object of unknown type."""
    imports: str | None = None
    """The row holds only in files that import this library."""


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a call does to the characters of a value, or else another mark to put on its flows."""

    admits: CharacterClass | None = None
    """The only characters that it leaves as they are."""
    removes: CharacterClass | None = None
    escapes: CharacterClass | None = None
    spelled: Spelling | None = None
    """How it writes those that it escapes, or does not admit."""
    mark: MarkKind | None = None
    detail: tuple[str, ...] = ()
    note: str = "makes it safe"
    """What the call does, to follow its name in a report."""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.admits, self.removes, self.escapes, self.mark))) != 1:
            raise ValueError("give exactly one of `admits`, `removes`, `escapes` and `mark`")
        if self.escapes and not self.spelled:
            raise ValueError("`escapes` needs `spelled`, which says how they are written")
        if self.spelled and not (self.escapes or self.admits):
            raise ValueError("`spelled` goes with `escapes` or `admits`")

    @property
    def marking(self) -> tuple[MarkKind, tuple[str, ...]]:
        """The kind and the detail of its mark."""
        if self.mark:
            return self.mark, self.detail
        kind = _SPELLINGS[self.spelled] if self.spelled else MarkKind.EXCLUDES
        if self.admits:
            return kind, characters_outside(self.admits)
        return kind, characters_in(self.removes or self.escapes or "")


class Guard(Effect, frozen=True, kw_only=True):
    """A call that validates an argument, by its result or by returning at all."""

    arg: Slot = 0
    as_sent: bool = False
    """It holds only of input that reaches the sink as it was sent, and not of what was made of it."""
    holds: Literal["if-true", "if-false", "on-return", "if-no-error", "if-present"] = "if-true"


class Validation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A check of some data by a table with rules for each field."""

    rules: int | None = None
    """The position of the table."""
    method: str | None = None
    """Or the data's method that returns it. With neither, the receiver's `later` verdict is given."""
    data: Slot | None = None
    """With none, it is the request."""
    sources: str | tuple[str, ...] = ()
    """Those that read the request's fields as the check does. The first gives them all."""
    vocabulary: str = ""
    """The rule `in` is the call `in` of this made-up module."""
    separator: str = "|"
    waivers: tuple[str, ...] = ()
    """The rules beside which the others may not apply."""
    holds: Literal["on-return", "if-true", "if-false", "later"] = "on-return"


class Callback(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    function: Slot
    arguments: Slot | None = None
    each: Slot | None = None
    """Containers whose elements become the arguments, one each."""
    spread: Slot | None = None
    keywords: Slot | None = None


class Handing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A method of one argument, which the call runs on what it has made."""

    arg: int
    method: str


class RouteModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A call that registers a handler. When it is given none, it returns a decorator that does."""

    entry: str
    path: Slot | None = None
    handler: Slot | None = None
    schema: Slot | None = None
    """What the framework holds the request to, before it calls the handler."""
    described: tuple[tuple[str, Slot], ...] = ()
    """Members of the request, each with the JSON Schema to which the framework holds it."""
    listed: bool = False
    """The first argument may be a list, each of whose elements is read in its place."""
    members: bool = False
    """The handler is an object of handlers, or of such objects. Their names go on from the path."""


class SchemaStep(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A call that makes a validation schema, or adds to one."""

    does: Literal[
        "narrow", "object", "open", "list", "union", "pipe", "pattern", "test", "change", "place", "unread"
    ] = "narrow"  # fmt: skip
    of: Slot | tuple[Slot, ...] | None = 0
    """The arguments that it reads."""
    base: Slot | None = "self"
    """The schema that it adds to."""
    makes: str | None = None
    """The result's type, where that is not the base's."""
    effect: Effect | None = None
    converts: bool = False
    """What it says holds of the value that validation gives back, and not of the one that was given."""
    advises: bool = False
    """A failure is only recorded."""
    parts: tuple[str, ...] = ()


class SchemaCheck(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A call that holds a value to a schema."""

    schema: Slot = "self"
    subject: Slot = 0
    part: str | None = None
    """The member of the subject that is checked."""
    throws: bool = False
    is_async: bool = False
    value: str | None = None
    success: str | None = None
    error: str | None = None
    """The fields of the result, where it does not throw. With none, the result is the verdict."""
    even_if_failed: bool = False
    doubted: bool = False
    recorded: tuple[str, ...] = ()


class Render(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A call that hands variables to a template."""

    dialect: str
    environment: str = ""
    """A name for the settings that it renders under, by which `unescapes` refers to them."""
    name: Slot | None = None
    is_text: bool = False
    """`name` is the template itself."""
    context: tuple[Slot, ...] = ()
    """The mappings that hold the variables."""
    variable: str | None = None
    """The context is this one variable, which every template can read."""
    decorator: bool = False
    """It returns a decorator, and the context is what the decorated function returns."""
    escapes: str = ""
    """A pattern for the names of the templates whose output is escaped unless they say otherwise."""
    request: str | None = None
    """The type of the templates' own variable `request`."""


class AttributeModel(Row, frozen=True, kw_only=True):
    type: str | None = None
    source: SourceKind | None = None
    effect: Effect | None = None
    constant: str | None = None
    view: Literal["host", "parents", "parts"] | None = None
    """It is this aspect of the receiver, so that a check on it is a check on the receiver."""
    same: bool = False
    """It holds the receiver's input, with the text around that."""
    url_path: bool = False
    """It is the request's path, which a route without variables fixes."""
    url_start: bool = False
    """It is the address that was asked for, so a redirect to it leads back to the same page."""
    if_url_start: bool = False
    """Its effect holds only for the address that was asked for."""
    sender_of: str | None = None
    """It says who sent this source, so a check on it vouches for that."""
    distinct: bool = False
    """Each object has its own, so a check on one read says nothing of another."""
    declared: bool = False
    """It maps the fields that the receiver's class declares to their validated values."""
    cleaned_by: str | None = None
    """With `declared`: the start of the name of a method whose result takes a field's place."""
    shared: bool = False
    """What one function writes to it, another may read."""
    sent: str | None = None
    """With `source`: a pattern for the keys whose entries come from the client."""


class CallModel(Row, frozen=True, kw_only=True):
    when: dict[Slot, Expected] = {}
    """The row holds if each of these arguments may be a listed value."""
    only: dict[Slot, Expected] = {}
    """The row holds if each of these arguments is surely a listed value."""
    unless: dict[Slot, Expected] = {}
    """The row does not hold if one of these arguments is surely a listed value."""
    because: str | None = None
    """Why `unless` makes the call safe. With it, the claim is listed as overruled."""

    sink: dict[str, Slot] = {}
    shape: Literal["argv", "command", "program", "body", "query", "headers"] | None = None
    """The argument has a structure, of which only some parts are dangerous."""
    dialect: Dialect | None = None
    """How the sink reads a string literal."""
    text: str | None = None
    """The sink counts only if the constant text around the input matches this pattern."""
    input: str | None = None
    """The sink counts only if the input's name, with the keys that lead to it, matches this pattern."""
    before: str = ""
    """The text that the call itself puts before the value, as a helper that makes a link does."""
    only_remote: bool = False
    """The sink counts only for what an attacker sends, since programs often do this with their own data."""
    stored: tuple[Store, ...] = ()
    """The stores whose contents count at this sink, besides those of its rule."""
    render: Render | None = None
    unescapes: str | None = None
    """The environment whose templates no longer escape their output."""
    flag: str | None = None
    given: str | None = None
    """The precondition of the sink or flag."""
    seldom: bool = False
    """The sink's precondition seldom holds, so its findings are low."""

    returns: str | None = None
    """The result's type, or `self` for the receiver's, or `instance` for an object of its class."""
    source: SourceKind | None = None
    url_start: bool = False
    """The source starts with the request's path."""
    is_text: bool = False
    """The source is free text from a store, so it is also reported where it is spliced into other text."""
    passes: tuple[Slot, ...] | None = None
    """The arguments that reach the result. By default all do, unless the call is a source."""
    op: Operation | None = None
    operands: tuple[Slot, ...] = ()
    """What `op` is to take for the receiver and the arguments, where the call has them in another order."""
    lists: tuple[str, ...] = ()
    """With the `op` `object` and its `operands`: the fields that start as empty lists."""
    fills: Slot | None = None
    """The argument, such as a buffer, that is left holding what the result does."""
    overwrites: Slot | None = None
    """The buffers whose text is replaced by what would be the result."""
    decodes: Slot | None = None
    """The arguments whose fields are set from what would be the result."""
    hands: Handing | None = None
    results: int = 1
    """How many results, besides an error, are pieces of the one described."""
    key: int = 0
    """The argument that names which part of a source is read."""
    effect: Effect | None = None
    guard: Guard | None = None
    validates: Validation | None = None
    then: Effect | None = None
    """A mark for every flow that reaches one of the rules in its `detail` later in the function."""
    covers: Guard | None = None
    """The same for the flows that reached one in this call, or in the call that made the argument."""
    becomes: str | None = None
    """The receiver's type after the call."""
    callback: Callback | None = None
    route: RouteModel | None = None
    schema: SchemaStep | None = None
    applies: SchemaCheck | None = None
    exits: bool = False

    @property
    def precondition(self) -> Message | None:
        return Message(self.given) if self.given else None


class TypeModel(Row, frozen=True, kw_only=True):
    extends: str | None = None
    source: SourceKind | None = None
    """A parameter of this type is itself an input."""
    sent: str | None = None
    """As for an attribute."""
    narrow: bool = False
    """Its values, such as numbers and dates, can carry no syntax."""
    admits: CharacterClass | None = None
    """The only characters that its values hold."""
    wraps: bool = False
    """It only holds a value of its type argument, and is taken for that value."""
    checks: bool = False
    """With `wraps`: a request's value of this type has passed a check that cannot be read."""
    verdict: bool = False
    """Its values are true or false, so a false one is no failure."""
    pristine: bool = False
    """It is an object of the type that it extends, which nothing has set up since it was made."""
    transient: bool = False
    """Each object serves one request, so what a field is given reaches only what is then called on it."""
    validates: bool = False
    """Its subclasses enforce the declared types of their fields."""
    validated_by: Validation | None = None
    """The request has passed this check before a handler with a parameter of a subclass is called."""
    checks_fields: bool = False
    """As a decorator that is given fields' names, it has its method check each of them."""
    injected: bool = False
    """As a handler's default or annotation, it says that the framework supplies the parameter."""


class ParameterModel(Row, frozen=True, kw_only=True):
    """The type that convention gives to a parameter of this name."""

    type: str


class Actions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The public methods of a controller that are served at `/controller/action`."""

    methods: str
    """A pattern for their names, whose group is the action."""
    bases: tuple[str, ...] = ()
    library: str | None = None
    files: str = ""
    """In a program that imports `library`, a class in a file that matches is a controller too."""
    suffix: str = "Controller"
    """The end of a controller's name, which its address leaves out."""
    joint: str = ""
    """What stands between the words of a name in an address."""


class EntryModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a framework calls a handler."""

    id: str
    takes: tuple[str, ...] = ()
    """The types of the leading parameters."""
    rest: SourceKind | None = None
    """Who controls the other parameters."""
    validated: bool = False
    """The framework enforces the parameters' declared types."""
    extractors: tuple[str, ...] = ()
    """A parameter's type says what fills it. The project's own types make themselves by these methods."""
    parsers: tuple[str, ...] = ()
    """With `extractors`: the methods by which the project's types make themselves from what was sent."""
    named: str | None = None
    """With `extractors`: a pattern whose group, in a route's path, names a parameter that is sent."""
    screens: dict[str, tuple[Effect, ...]] = {}
    """With `extractors`: what the framework does to a parameter of each of these types."""
    declared_in_class: bool = False
    """The handler's class declares those types, as keywords of its fields or in a class within it."""
    supplies: tuple[str, ...] = ()
    """The parameters that the framework fills by name, and the client does not."""
    narrow: str | None = None
    """A pattern whose first group, in a route's path, names a variable that can carry no syntax."""
    converters: dict[str, CharacterClass] = {}
    """More such patterns, each with the only characters that its variable holds."""
    variable: str | None = None
    """A pattern whose groups are a route variable's name and the regex that it must match."""
    subtree: str | None = None
    """A pattern for the other routes that match more than one path."""
    parts: tuple[str, ...] = ()
    """The members of the request that its middleware may check."""
    validated_as: str | None = None
    """The source that is always held to a schema. A route's schemas apply to it, and not to the request."""
    unwraps: bool = False
    """A handler that a middleware has wrapped in a closure is the route's own."""
    responds: str | None = None
    """The rule for which the handler's result is a sink."""
    after: str = ""
    """Only a result that starts with this text is that sink, and the text is no part of it."""
    chained: bool = False
    """Its routers are values, each built by a chain of calls on the last."""
    mapped_elsewhere: bool = False
    """Its addresses and their guards are set outside the code, so it is left out of the table of routes."""
    chunks: bool = False
    """The result is the body in pieces."""
    methods: tuple[str, ...] = ()
    """The methods that are called when the handler is a class."""
    tables: bool = False
    """A module's list of pairs, each a path and such a class, gives the routes of the module's classes."""
    hooks: tuple[str, ...] = ()
    """The methods of that class that run for every request too, so that what they set holds for it."""
    bases: tuple[str, ...] = ()
    """Every subclass of these is a handler."""
    actions: Actions | None = None
    wraps: str | None = None
    """A class or function whose first parameter has this name makes a handler, as middleware does."""
    render: Render | None = None
    """With `bases`: `methods` return the variables of the template that the member `name` names."""
    view: Render | None = None
    """The handler's result names a template, whose variables it has put in that result or in a parameter."""
    signature: tuple[str, ...] = ()
    """Every uncalled function whose parameters start with these names is a handler. `*` is any name."""
    specified: bool = False
    """Where its library is imported, each operation of an OpenAPI document names a handler."""
    imports: str | None = None
    files: str | None = None
    """With `signature`: only in files that import this library, and whose path matches this pattern."""


class Program(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An external program whose options can do harm."""

    names: tuple[str, ...]
    runs: tuple[str, ...] = ()
    """Options whose value is executed."""
    values: tuple[str, ...] = ()
    """Options whose value is plain data."""


class AccessRow(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    names: str | tuple[str, ...]


class GuardModel(AccessRow, frozen=True, kw_only=True):
    """A decorator, a middleware, a base class or a call that lets only some users through."""

    demands: protection.Strength


class IdentityModel(AccessRow, frozen=True, kw_only=True):
    """A call or a variable that gives the user who sent the request."""


class EffectModel(AccessRow, frozen=True, kw_only=True):
    """A call that works on stored records."""

    does: protection.Effect
    record: str
    """Their kind."""
    key: int | None = None
    """The position of the argument that names one of them."""


class LibraryFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1]
    aliases: dict[str, str] = {}
    """Other names, each with the name that the rows use."""
    types: tuple[TypeModel, ...] = ()
    attributes: tuple[AttributeModel, ...] = ()
    calls: tuple[CallModel, ...] = ()
    parameters: tuple[ParameterModel, ...] = ()
    entries: tuple[EntryModel, ...] = ()
    programs: tuple[Program, ...] = ()
    guards: tuple[GuardModel, ...] = ()
    identity: tuple[IdentityModel, ...] = ()
    effects: tuple[EffectModel, ...] = ()
