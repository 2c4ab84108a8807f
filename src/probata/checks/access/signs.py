"""The words by which code shows that it knows the user, checks a right, or changes something."""

import re
from typing import NamedTuple

from probata.checks.reading.bodies import Body, comparisons
from probata.checks.reading.words import Vocabulary, constant_text, name_of, words
from probata.core import ir, lazy
from probata.core.traversal import walk

GUARD = Vocabulary(
    r"(login|token|key|user|session) required",
    r"requires? (\w+ )?(login|user|session|token|key|scopes?)",
    r"(verify|check|validate) (\w+ )?(token|key|user|session|signature)",
    r"o?auth(?!ors?\b)\w*|jwt|bearer|api key|logged in|signed in|current (\w+ )?user",
    r"(?<!csrf )protect(ed)?|guards?|secured|security",
)
"""In the name of a decorator, a dependency, a middleware or a base class: it asks who the user is."""

PRIVILEGE = Vocabulary(
    r"permission(?! classes)|perms?|roles?|admins?|staff|superuser|privileged?|acl|policy",
    r"passes test|pre authorize|has (any )?(access|authority)|owns|is owner|owner required|can \w+",
    r"(check|require|verify|ensure) (\w+ )?(access|permissions|owner\w*)",
)
"""It asks what the user may do."""

PUBLIC = Vocabulary(
    r"allow any\w*|permit all|not required|public|anonymous|(no|skip|without) auth\w*|auth exempt"
)

IDENTITY = Vocabulary(
    r"current (\w+ )?(user|account|identity|tenant)",
    r"(request|req|g|ctx|state|locals|self) (auth )?(user|identity|auth)",
    r"(?<!db )session( get| get attribute)? (user\w*|uid|account|id|logged|is|auth\w*|admin|role|email)",
    r"g session|jwt|principal|claims|authenticat\w+|authoriz\w+|auth (user|id|check)|logged in|api key",
    r"(verify|check|validate|decode) (\w+ )?(token|auth|login|session|signature)",
    r"token valid\w+|get (auth|secure cookie)",
)
"""In a value's chain: it is, or tells, who the user is."""

MAY_KNOW_THE_USER = lazy.pattern(
    r"user|auth|session|jwt|token|principal|claims|identity|account|tenant|logged|login|api.?key"
    r"|secure.?cookie|check|require|ensure|verify|assert|signature"
)
"""In a function's text, without which it is not worth reading for a check."""

BY_TOKEN = Vocabulary(
    r"signature|unsign\w*|hmac|compare digest|construct event|api key|authorization|bearer",
    r"(token|jwt) required",
)
"""The request must hold something that a browser does not add by itself."""

ACTION = Vocabulary(
    r"delete|remove|destroy|disable|enable|transfer|change|update|promote|approve|ban|toggle",
    r"(un)?follow|cancel",
)
"""In a route's name: changing data is what it is for."""

PRIVILEGED_FIELD = Vocabulary(r"admin\w*|staff|superuser|roles?|privileges?|permissions|is verified|balance")

CAPABILITY = Vocabulary(r"token|code|key|secret|signature|signed|sig|nonce|[ug]uid|hash")
"""In the name of a route's variable: only someone who was told it can know it."""

_THE_USER = Vocabulary(r"(depends|security), .*(user|auth\w*|token|jwt|identity|principal|login)")
_READ = Vocabulary(r"query|objects|execute|find( \w+)*|select|fetch ?all|get all( \w+)*|environ")
_CHANGE = Vocabulary(
    r"save|commit|insert|update|upsert|create|set password|transfer|replace one|find .* and update"
)
_DESTRUCTION = Vocabulary(
    r"(find .* and )?(delete|destroy|drop|truncate|purge|unlink|rmtree|wipe)(?! cookie)"
)
_SQL = lazy.pattern(r"\s*(?:(DELETE|DROP|TRUNCATE)|INSERT|UPDATE|REPLACE)\s", re.IGNORECASE)
_NOT_A_STORE = Vocabulary(
    r"cache|session(?! (commit|delete))|headers|context|ctx|kwargs|params|hash\w*|cookies"
)


class Change(NamedTuple):
    call: ir.Call
    destroys: bool


def is_identity(body: Body, *roots: ir.Node | ir.Block) -> bool:
    """Whether anything under these rests on who the user is."""
    users = {name for name, said in body.declared.items() if _THE_USER.occurs_in(said)}
    # FastAPI fills a typed parameter from the request, whatever it is called.
    is_sent = body.declared.get("user") and "fastapi" in body.function.module.libraries
    is_given = not is_sent and any(parameter.name == "user" for parameter in body.function.code.parameters)
    return any(
        IDENTITY.occurs_in(body.phrase(part))
        or (is_given and body.chain(part) == ("user",))
        or (isinstance(part, ir.Name) and part.name in users)
        for part in body.parts(*roots)
    )


def asks_the_session(condition: ir.Expr) -> bool:
    return any(name_of(holder) == "session" for _, holder in comparisons(condition, "in"))


def reads_records(body: Body) -> bool:
    return any(words(name) in _READ for call in body.calls for name in body.chain(call.callee))


def change_in(body: Body, within: ir.Block | None = None) -> Change | None:
    """The gravest call that changes stored data."""
    calls = body.calls if within is None else [node for node in walk(within) if isinstance(node, ir.Call)]
    changes = (change for call in calls if (change := _change(body, call)))
    return max(changes, key=lambda change: change.destroys, default=None)


def _change(body: Body, call: ir.Call) -> Change | None:
    name = words(name_of(call))
    if name.startswith(("exec", "query", "run", "prepare")) and call.arguments:
        sql = _SQL.match(constant_text(body.resolved(call.arguments[0].value)))
        return Change(call, sql[1] is not None) if sql else None
    destroys = _DESTRUCTION.starts(name)
    if not (destroys or _CHANGE.starts(name)) or _NOT_A_STORE.occurs_in(body.phrase(call)):
        return None
    # A mapping has an `update` too, but is not the result of a query.
    return Change(call, destroys) if name != "update" or len(body.chain(call)) > 2 else None
