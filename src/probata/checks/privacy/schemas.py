"""A serializer or a GraphQL type that is made from a model, and gives out its password."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, constant_text, name_of, wording, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.program.entities import ClassInfo

_CLUES = ("modelserializer", "objecttype", "autoschema")
_FROM_A_MODEL = Vocabulary(r"model serializer|(django|sql alchemy) object type|auto schema")
_ONLY_FOR_INPUT = Vocabulary(r"creat\w+|regist\w+|sign ?up|log ?in|update|change|reset|input|write|password")
_HIDES = ("write_only", "load_only", "to_representation", "resolve_password", "post_dump")


def claims(reader: Reader) -> Iterator[Claim]:
    for module in dict.fromkeys(mention.module for mention in reader.texts.mentions(*_CLUES)):
        schemas = {
            one.body: one
            for one in module.classes
            if _FROM_A_MODEL.occurs_in(wording(*one.code.bases))
            and not _ONLY_FOR_INPUT.occurs_in(words(one.code.name))
            and not reader.texts.says(one.body, *_HIDES)
        }
        for meta in (one.body for one in module.classes if one.body.parent in schemas):
            if line := _exposes_at(reader, reader.body(meta)):
                yield replace(
                    claim("sensitive-data-in-response", meta, line),
                    detail=Kind.PASSWORD_HASH.detail,
                    precondition=say("nothing must leave the field out when the record is serialised"),
                )


def _exposes_at(reader: Reader, meta: Body) -> int | None:
    settings = {name_of(one.targets[0]): one for one in meta.assignments}
    model = settings.get("model")
    taken = settings.get("fields") or settings.get("only_fields")
    left_out = settings.get("exclude") or settings.get("exclude_fields")
    if model is None or (left_out and not isinstance(left_out.value, ir.Container)):
        return None
    listed = constant_text(taken.value).split() if taken else ["__all__"]
    fields = _fields(reader, meta, model.value) if listed == ["__all__"] else listed
    shown = set(fields).difference(constant_text(left_out.value).split() if left_out else ())
    has_one = any(kind_of(name) in (Kind.PASSWORD, Kind.PASSWORD_HASH) for name in shown)
    return (taken or model).line if has_one else None


def _fields(reader: Reader, meta: Body, model: ir.Expr) -> list[str]:
    found = reader.meaning(meta.function, model)
    if not isinstance(found, ClassInfo):
        return ["password"] if name_of(model) in ("User", "get_user_model") else []
    inherited = ["password"] if "AbstractUser" in " ".join(found.library_lineage) else []
    return inherited + [name for one in found.lineage for name in (*one.code.variables, *one.code.declared)]
