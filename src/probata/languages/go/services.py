"""Makes routes of the methods that answer remote calls. The generated code that does so is often absent."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.go.lowering import Lowering, ParameterDecl
from probata.languages.go.names import temporary
from probata.languages.go.types import SERVICE, lower_type
from probata.languages.trees import compact

_MESSAGE = r"\*[\w.]+"
_SIGNATURES = {
    "<connect>": lazy.pattern(r"context\.Context;\*connect\.(Request|ClientStream|BidiStream)\[.*"),
    "<unary>": lazy.pattern(rf"context\.Context;{_MESSAGE};{_MESSAGE};error"),
    "<stream>": lazy.pattern(rf"({_MESSAGE};)?[\w.]+(_\w+Server|StreamingServer\[.*\]);error"),
}
"""The types of the parameters and then of the results, by the name of the catalog's row."""


def offer(
    lowering: Lowering, name: str, receiver: ParameterDecl, signature: list[ParameterDecl], node: Node
) -> None:
    written, line = ";".join(compact(one.kind) for one in signature), lowering.line(node)
    kind = next((kind for kind, pattern in _SIGNATURES.items() if pattern.fullmatch(written)), None)
    if kind is None or not name[:1].isupper():
        return
    server = temporary(lowering, line)
    service = ir.Call(ir.Field(server, SERVICE, line), (), line, line)
    address = ir.Concat((service, ir.Const(f"/{name}")), line)
    arguments = (ir.Argument(address), ir.Argument(ir.Field(server, name, line)))
    lowering.top.body += (
        ir.Assign((server,), ir.Unknown(), line, lower_type(lowering, receiver.kind)),
        ir.Call(ir.Field(ir.Import("grpc", line), kind, line), arguments, line, line),
    )
