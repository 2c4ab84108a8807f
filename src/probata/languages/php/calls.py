"""Lowers calls, and the constructs that act as calls: printing, including and running a command."""

import re
from abc import abstractmethod

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.claims import HOLE
from probata.core.ir import Spread
from probata.languages.php import blade
from probata.languages.php.expressions import ExpressionLowering
from probata.languages.php.intrinsics import REWRITES, literal, sprintf
from probata.languages.php.literals import joined, text_of
from probata.languages.php.markup import still_open
from probata.languages.php.names import INCLUDED, THIS, declaration
from probata.languages.php.operators import called
from probata.languages.trees import children, text

_NAMES = ("name", "qualified_name", "relative_name")
_RESULT_IN = {
    "preg_match": 2, "preg_match_all": 2, "exec": 1, "parse_str": 1, "mb_parse_str": 1, "proc_open": 2,
    "openssl_sign": 1, "socket_recv": 1, "sscanf": 2,
}  # fmt: skip
"""The argument, passed by reference, in which each of these leaves what it found."""
_CALLBACK_AT = {
    "array_map": 0, "call_user_func": 0, "call_user_func_array": 0, "array_filter": 1, "array_walk": 1,
    "preg_replace_callback": 1, "add_action": 1, "add_filter": 1, "add_shortcode": 1,
}  # fmt: skip
_IDENTIFIER = lazy.pattern(r"\\?\w+(\\\w+)*")
_ACTION = lazy.pattern(r"([\w\\]+Controller)@(\w+)")


class CallLowering(ExpressionLowering):
    @abstractmethod
    def closure(self, node: Node) -> ir.Expr: ...

    @abstractmethod
    def anonymous_class(self, node: Node) -> ir.Expr: ...

    def other_expression(self, node: Node) -> ir.Expr:
        kind, line = node.type, self.line(node)
        if kind == "function_call_expression":
            return self._function_call(node)
        if kind.endswith("_call_expression"):
            return self._method_call(node)
        if kind == "object_creation_expression":
            return self._creation(node)
        if kind in ("anonymous_function", "arrow_function"):
            return self.closure(node)
        if kind.startswith(("include", "require")):
            return self._include(node)
        if kind == "print_intrinsic":
            return self.echo(self.inner(node), node)
        if kind == "shell_command_expression":
            return self.construct(
                "shell_exec", self.interpolated(node), line=line, end_line=self.end_line(node)
            )
        if kind == "throw_expression":
            return self.construct("exit", ir.Op("number", (self.inner(node),), line), line=line)
        return ir.Unknown(tuple(map(self.expr, children(node))))

    def echo(self, value: ir.Expr, node: Node, construct: str = "echo") -> ir.Expr:
        """What the function has printed before is the context of what it prints now."""
        before, line = self.locals.printed, self.line(node)
        value = self.as_text(value)
        parts = value.parts if isinstance(value, ir.Concat) else (value,)
        self.locals.printed = still_open(before + "".join(_shown(part) for part in parts))
        if isinstance(value, ir.Const) and construct == "echo":
            return value
        shown = "".join(text_of(part) or "" for part in parts)
        ends_a_line = (text_of(parts[-1]) or "").endswith("\n") or _is_line_end(parts[-1])
        if construct == "echo" and self.enclosing and ends_a_line and "<" not in before + shown:
            construct = "echo-line"
        page = joined((ir.Const(before), value) if before else (value,), line)
        return ir.Op(
            "sent", (self.construct(construct, page, line=line, end_line=self.end_line(node)),), line
        )

    def _include(self, node: Node) -> ir.Expr:
        path, line = self.inner(node), self.line(node)
        last = path.parts[-1] if isinstance(path, ir.Concat) else path
        check = self.construct("include", path, line=line, end_line=self.end_line(node))
        ending = literal(self, last) or ""
        if not re.search(r"\w\.\w+$", ending):
            return check
        return ir.Op("include", (self._file(ending, line), ir.Unknown((check,))), line)

    def _file(self, ending: str, line: int) -> ir.Import:
        self.imports[INCLUDED + ending] = None
        return ir.Import(INCLUDED + ending, line)

    def arguments(self, listed: Node | None) -> tuple[ir.Argument, ...]:
        found = []
        for argument in children(listed):
            if not (parts := children(argument)):
                continue
            if parts[-1].type == "variadic_unpacking":
                found.append(ir.Argument(self.inner(parts[-1]), spread=Spread.ELEMENTS))
            else:
                keyword = text(argument.child_by_field_name("name")) or None
                found.append(ir.Argument(self._method_named(parts[-1]) or self.expr(parts[-1]), keyword))
        return tuple(found)

    def _method_named(self, node: Node) -> ir.Expr | None:
        """`[$this, 'save']`, `[Shop::class, 'save']` and `'ShopController@save'` each stand for a method."""
        line = self.line(node)
        if node.type == "string" and (action := _ACTION.fullmatch(text(node)[1:-1])):
            is_whole = action[1].startswith(("\\", "App\\"))
            written = action[1] if is_whole else f"App\\Http\\Controllers\\{action[1]}"
            return self._any_method(self.named("class", "\\" + written.lstrip("\\"), line), action[2], line)
        pair = children(node) if node.type == "array_creation_expression" else []
        if len(pair) != 2 or not (name := re.fullmatch(r"""['"](\w+)['"]""", text(pair[1]))):
            return None
        if text(pair[0]) == "__CLASS__" and self.enclosing:
            return self._any_method(self.enclosing.itself, name[1], line)
        if text(pair[0]) == "$this":
            return self.field_of(self.read(THIS, line), name[1], line)
        is_class = re.fullmatch(r"[\w\\]+::class", text(pair[0]))
        return self._any_method(self.inner(pair[0]), name[1], line) if is_class else None

    def _any_method(self, owner: ir.Expr, name: str, line: int) -> ir.Expr:
        return self.field_of(self.any_instance(owner, line), name, line)

    def any_instance(self, owner: ir.Expr, line: int) -> ir.Expr:
        return ir.Assign((self.bind("<instance>", line),), ir.Unknown(), line, declared=owner)

    def _call(self, callee: ir.Expr, node: Node, line: int) -> ir.Expr:
        listed = node.child_by_field_name("arguments")
        if any(child.type == "variadic_placeholder" for child in children(listed)):
            return callee
        return ir.Call(callee, self.arguments(listed), line, self.end_line(node))

    def _chosen(self, node: Node | None, line: int) -> ir.Expr:
        """A function or class that a value names."""
        return self.construct("callable", self.expr(node), line=line)

    def _function_call(self, node: Node) -> ir.Expr:
        function, line = node.child_by_field_name("function"), self.line(node)
        if function is None or function.type not in _NAMES:
            return self._call(self._chosen(function, line), node, line)
        call = self._call(self.named("function", text(function), line), node, line)
        if not isinstance(call, ir.Call) or any(one.keyword or one.spread for one in call.arguments):
            return call
        name, given = called(call), [argument.value for argument in call.arguments]
        if (at := _CALLBACK_AT.get(name, len(given))) < len(given):
            if _IDENTIFIER.fullmatch(written := text_of(given[at]) or ""):
                given[at] = self.named("function", "\\" + written.lstrip("\\"), line)
            call = replace(call, arguments=tuple(map(ir.Argument, given)))
        places = [
            children(one)[-1] for one in children(node.child_by_field_name("arguments")) if children(one)
        ]
        result = given and self._acting_on_the_script(name, call, places, node)
        if not result and name in REWRITES and len(given) >= REWRITES[name][0]:
            result = REWRITES[name][1](self, given, line)
        if (at := _RESULT_IN.get(name, len(given))) < len(given):
            return self.assigned(places[at], result or call, line)
        return result or call

    def _acting_on_the_script(
        self, name: str, call: ir.Call, places: list[Node], node: Node
    ) -> ir.Expr | None:
        """A function that prints, or that changes the caller's variables."""
        given, line = [argument.value for argument in call.arguments], call.line
        if name in ("die", "exit"):
            return self.echo(given[0], node, "exit")
        if name == "printf":
            return self.echo(sprintf(self, given, line), node)
        if name == "settype" and text_of(given[-1]) not in ("string", "array", "object", None):
            return self.assigned(places[0], ir.Op("number", (given[0],), line), line)
        if name in ("array_push", "array_unshift") and len(given) > 1:
            adding = ir.Field(given[0], "<append>", line)
            return ir.Unknown(tuple(ir.Call(adding, (one,), line, line) for one in call.arguments[1:]))
        if name == "define" and len(given) > 1 and (constant := text_of(given[0])):
            return self.define(constant, given[1], line)
        if name == "view" and (template := text_of(given[0])):
            file = self._file(f"views/{template.replace('.', '/')}{blade.SUFFIX}", line)
            return ir.Op("render", (file, *given[1:2]), line)
        if name in ("app", "resolve") and text(places[0]).endswith("::class"):
            return self.any_instance(given[0], line)
        return None

    def define(self, qualified: str, value: ir.Expr, line: int) -> ir.Expr:
        name = declaration("const", qualified.replace("\\", "."))
        if self.scope.is_function:
            return ir.Assign((ir.Name(name, line),), value, line)
        return ir.Assign((self.bind(name, line),), value, line)

    def _method_call(self, node: Node) -> ir.Expr:
        name, scope = node.child_by_field_name("name"), node.child_by_field_name("scope")
        line = self.line(name or node)
        base = self._static_receiver(scope, line) if scope else self.part(node, "object")
        if name is None or name.type != "name":
            return self._call(self.construct("member", base, self.expr(name), line=line), node, line)
        method = ir.CONSTRUCTOR if text(name).lower() == "__construct" else text(name)
        self.scope.methods.add(method)
        call = self._call(self.field_of(base, method, line), node, line)
        if (
            method == "with"
            and isinstance(base, ir.Op)
            and base.operator == "render"
            and isinstance(call, ir.Call)
        ):
            given = [argument.value for argument in call.arguments]
            more = [ir.Container(ir.Form.MAP, (ir.Item(given[1], given[0]),), line)] if given[1:] else given
            return replace(base, operands=(*base.operands, *more))
        return call

    def _static_receiver(self, scope: Node, line: int) -> ir.Expr:
        """In a method, `self::` and `parent::` keep the instance."""
        word = text(scope).lower()
        if word not in ("self", "static", "parent") or THIS not in self.scope.bound:
            return self.class_named(scope)
        this = self.read(THIS, line)
        return ir.Op("super", (this,), line) if word == "parent" else this

    def _creation(self, node: Node) -> ir.Expr:
        (made, *rest), line = children(node), self.line(node)
        if made.type == "anonymous_class":
            callee, rest = self.anonymous_class(made), children(made)
        else:
            callee = self.class_named(made) if made.type in _NAMES else self._chosen(made, line)
        listed = next((part for part in rest if part.type == "arguments"), None)
        return ir.Call(callee, self.arguments(listed), line, self.end_line(node))


def _shown(part: ir.Expr) -> str:
    known = text_of(part)
    return HOLE if known is None else known


def _is_line_end(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Name) and expr.name.lstrip("\\") == "PHP_EOL"
