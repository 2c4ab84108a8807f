"""The one small language that every front end lowers to, and that the flow engine reads."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from functools import cache, cached_property

from msgspec import Raw, Struct, msgpack

Scalar = str | int | float | bool | None

# Members that a language calls by itself have these names, whatever it names them.
CONSTRUCTOR = "<new>"
CALL = "()"
GET_ITEM = "[]"
SET_ITEM = "[]="
ENTER = "<enter>"
ITERATE = "<each>"
TO_TEXT = "<text>"
CLASS_SIDE = "<class>"
"""Before the name of a class's own method, where its instances may have another of that name."""

# Operators by which a front end writes out what a framework runs around a handler.
FILTER = "filter"
"""At the start of a handler: the path and the line that declare a filter, and its call."""
SKIPPED = "skipped filter"
"""The same for one that the handler is exempt from, with the method in place of its call."""
HALT = "halt"
"""What a filter throws once it has answered, so that the handler does not run."""

# Members that stand for an aspect of a value.
RESULTS = tuple(f"<{position}>" for position in range(10))
"""Each of a call's several results: the last, which says whether it failed, and then the others in order."""
FAILURE = "<!>"
"""A lone result that is an error. It says what was checked, and is taken to hold no input."""
ANY_KEY = "<key>"
VALUES = "<values>"
DECORATED_FIELDS = "<decorated fields>"
"""The variable of a class that maps each of its fields to all its decorators."""
FILLED = "<filled>"
"""What was written through a pointer. It stands for every field that has not been written since."""


class Node(Struct, frozen=True, gc=False, tag=True, array_like=True):
    """An expression or a statement."""


class Const(Node, frozen=True):
    value: Scalar


class Name(Node, frozen=True):
    """A variable of the function, of one around it, or of the module."""

    name: str
    line: int


class Global(Node, frozen=True):
    """A variable of the module, as the target of an assignment in a function."""

    name: str
    line: int


class Import(Node, frozen=True):
    """Something in another module, by its dotted name as written. The language's linker finds it."""

    name: str
    line: int


class Field(Node, frozen=True):
    base: Expr
    name: str
    line: int


class Index(Node, frozen=True):
    base: Expr
    key: Expr
    line: int


class Concat(Node, frozen=True):
    """Text made of ordered parts."""

    parts: tuple[Expr, ...]
    line: int


class Op(Node, frozen=True):
    """`and or not == != in < + % slice enter super number` and the like, named as in most languages."""

    operator: str
    operands: tuple[Expr, ...]
    line: int


class Choice(Node, frozen=True):
    test: Expr
    then: Expr
    otherwise: Expr
    line: int


class Spread(IntEnum):
    NONE = 0
    ELEMENTS = 1
    ENTRIES = 2


class Form(StrEnum):
    LIST = "list"
    TUPLE = "tuple"
    SET = "set"
    MAP = "map"


class Item(Struct, frozen=True, gc=False, array_like=True):
    value: Expr
    key: Expr | None = None
    spread: Spread = Spread.NONE


class Container(Node, frozen=True):
    """A literal collection. As the target of an assignment, it takes one apart."""

    form: Form
    items: tuple[Item, ...]
    line: int


class Clause(Struct, frozen=True, gc=False, array_like=True):
    """`for target in value`, or with no target, `if value`."""

    target: Expr | None
    value: Expr


class Comprehension(Node, frozen=True):
    form: Form
    item: Item
    clauses: tuple[Clause, ...]
    line: int


class Argument(Struct, frozen=True, gc=False, array_like=True):
    value: Expr
    keyword: str | None = None
    spread: Spread = Spread.NONE


class OnFailure(IntEnum):
    """What a caller does where a call's result is false or missing, and so says that it has failed."""

    GOES_ON = 0
    RETURNS = 1  # with that failure
    STOPS = 2


class Call(Node, frozen=True):
    """A callee that is a `Field` has a receiver. Several results are one `Container`."""

    callee: Expr
    arguments: tuple[Argument, ...]
    line: int
    end_line: int
    is_unawaited: bool = False
    """Its result is tested, kept or dropped as it comes, so an asynchronous callee has not yet answered."""
    may_read: bool = False
    """It is written as the reading of a member is, and is that if the member is no method."""
    on_failure: OnFailure = OnFailure.GOES_ON


class Closure(Node, frozen=True):
    """The function at this index of its module, with the variables that it captures."""

    function: int


class ClassValue(Node, frozen=True):
    """The class at this index of its module."""

    index: int


class Assign(Node, frozen=True):
    """A statement, or an expression whose value is the one assigned."""

    targets: tuple[Expr, ...]
    value: Expr
    line: int
    declared: Expr | None = None


class Yield(Node, frozen=True):
    value: Expr
    line: int


class Unknown(Node, frozen=True):
    """Syntax that has no lowering. Whatever its children carry, it carries."""

    children: tuple[Expr, ...] = ()


class Arm(Struct, frozen=True, gc=False, array_like=True):
    test: Expr
    body: Block
    line: int


class If(Node, frozen=True):
    """The first arm whose test holds is run. Switches and pattern matches lower to this too."""

    arms: tuple[Arm, ...]
    otherwise: Block = ()


class Loop(Node, frozen=True):
    """Over the elements of `subject`, or with no target, for as long as it holds."""

    target: Expr | None
    subject: Expr
    body: Block
    otherwise: Block
    line: int


class Catches(IntEnum):
    SOME = 0  # the errors that it names
    ERRORS = 1  # every ordinary error
    UNSAID = 2  # it names nothing, and so also catches an interrupt or a request to exit


class Handler(Struct, frozen=True, gc=False, array_like=True):
    target: Expr | None
    body: Block
    catches: Catches = Catches.SOME
    line: int = 0


class Try(Node, frozen=True):
    body: Block
    handlers: tuple[Handler, ...]
    otherwise: Block = ()
    final: Block = ()


class Return(Node, frozen=True):
    value: Expr
    line: int
    end_line: int


class Throw(Node, frozen=True):
    value: Expr


class Break(Node, frozen=True):
    pass


class Continue(Node, frozen=True):
    pass


Expr = (
    Const | Name | Global | Import | Field | Index | Concat | Op | Choice | Container | Comprehension | Call
    | Closure | ClassValue | Assign | Yield | Unknown
)  # fmt: skip
Statement = Expr | If | Loop | Try | Return | Throw | Break | Continue
Block = tuple[Statement, ...]


class Parameter(Struct, frozen=True, gc=False, array_like=True):
    name: str
    declared: Expr | None = None
    default: Expr | None = None
    gathers: Spread = Spread.NONE
    keyword_only: bool = False
    shares_default: bool = False
    """Its default is one container, which every call gets and could change."""
    is_optional: bool = False
    """In a function with a `signature`: a call may leave it out."""


class FunctionKind(StrEnum):
    MODULE = "module"  # a file's top-level code
    CLASS = "class"  # a class's body
    FUNCTION = "function"
    METHOD = "method"  # its first parameter is the instance
    CLASS_METHOD = "class method"  # its first parameter is the class
    GETTER = "getter"  # a method that is called by reading it


class Function(Struct, frozen=True, dict=True, array_like=True):
    name: str
    """Qualified within the module, such as `Shop.checkout`."""
    kind: FunctionKind
    parameters: tuple[Parameter, ...]
    packed_body: Raw
    """As `packed` gives it. Most of a large program's are never needed."""
    line: int
    end_line: int
    parent: int | None = None
    """The function or class body that it is written in."""
    returns: Expr | None = None
    captures: tuple[str, ...] = ()
    rebinds: tuple[str, ...] = ()
    """The captured variables that it assigns."""
    mentions: tuple[str, ...] = ()
    """The names of the members and outer variables that it reads, and of its parameters."""
    methods: tuple[str, ...] = ()
    """Those of the members that it calls or assigns."""
    abstract: bool = False
    public: bool = True
    signature: tuple[str, ...] | None = None
    """Its parameters' types, where a compiler enforces them and methods may share a name."""
    is_object: bool = False
    """It stands for an object with one method, so calling any method on it runs it."""
    is_async: bool = False
    is_a_statement: bool = False
    """Its body only stands for a query that a framework runs, so a call of it is the work on the database."""
    is_a_view: bool = False
    """It is a template, whose tests choose what to show and turn nobody away."""
    packs_keywords: bool = False
    """The keywords that it does not name are one more positional argument, a mapping."""

    @cached_property
    def body(self) -> Block:
        block: Block = _block_decoder().decode(self.packed_body)
        return block


def packed(block: Block) -> Raw:
    return Raw(msgpack.encode(block))


@cache
def _block_decoder() -> msgpack.Decoder[Block]:
    return msgpack.Decoder(Block)


class ClassKind(IntEnum):
    CLASS = 0
    STRUCT = 1  # made from its own fields, among which its bases are embedded
    INTERFACE = 2  # every class that has its methods is one
    CONVERSION = 3  # another type under a new name
    PART = 4  # more methods and bases of its first base, which another file declares


class Class(Struct, frozen=True, gc=False, array_like=True):
    name: str
    bases: tuple[Expr, ...]
    body: int
    methods: dict[str, int]
    variables: frozenset[str]
    """Members whose value is known only by running the body."""
    declared: dict[str, Expr]
    """Fields with a declared type, in order."""
    writers: dict[str, tuple[int, ...]]
    """For each field of an instance, the methods that assign it."""
    kind: ClassKind = ClassKind.CLASS
    has_a_class_side: bool = False
    """Its own methods are also under `CLASS_SIDE`, and no method is read from it without a receiver."""


class Module(Struct, frozen=True, gc=False, array_like=True):
    path: str
    language: str
    functions: tuple[Function, ...]
    """The first is the top-level code."""
    classes: tuple[Class, ...]
    definitions: dict[str, Import | Closure | ClassValue]
    """What a name stands for, as far as can be told without running anything."""
    variables: frozenset[str]
    """Names whose value is known only by running the top-level code."""
    wildcards: tuple[Import, ...]
    imports: tuple[str, ...]
    """The dotted name of everything that it imports, anywhere."""
    mutated: frozenset[str]
    """Names of the variables and fields that its functions rebind or change in place."""
    error_line: int | None = None
    """Where the first syntax that could not be read stands."""
    is_too_deep: bool = False
    """That syntax is sound, but nested beyond `limits.SYNTAX_DEPTH`."""
    test_lines: tuple[tuple[int, int], ...] = ()
    """The first and last line of each part that is compiled only for tests."""
