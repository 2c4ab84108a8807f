"""The words by which code shows that it knows the user, or takes a token."""

from probata.checks.reading.bodies import Body
from probata.checks.reading.words import Vocabulary
from probata.core import ir

IDENTITY = Vocabulary(
    r"current (\w+ )?(user|account|identity|tenant)",
    r"(request|req|g|ctx|state|locals|self) (auth )?(user|identity|auth)",
    r"(?<!db )session( get| get attribute)? (user\w*|uid|account|id|logged|is|auth\w*|admin|role|email)",
    r"g session|jwt|principal|claims|authenticat\w+|authoriz\w+|auth (user|id|check)|logged in|api key",
    r"(verify|check|validate|decode) (\w+ )?(token|auth|login|session|signature)",
    r"token valid\w+|get (auth|secure cookie)",
)
"""In a value's chain: it is, or tells, who the user is."""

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

_THE_USER = Vocabulary(r"(depends|security), .*(user|auth\w*|token|jwt|identity|principal|login)")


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
