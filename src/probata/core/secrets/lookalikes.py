"""The kinds of text that stand where a secret would, and are none."""

from probata.core import lazy

REFERENCE = lazy.pattern(
    r"""(?x)
      \$\{[\w.:!\#-]+[}:/\[] | \$\([a-zA-Z][\w.-]*[\s)] | ^\$[({] | ^%\w+%$  # a shell's variable or command
    | ^\$+(?:[A-Z_][A-Z0-9_]*|[a-z_][A-Za-z_]*[0-9]?|[0-9]|env:\w+)(?:$|[-./:\[])
    | \{\{.*\}\} | \{%.*%\} | <%.*%> | \#\{.*\} | ^\{\{ | %\(\w+\)[sdr] | </?[a-z]{1,6}>  # a template
    | \{[a-z_][a-z_.]{2,}\}
    | ^<.*>$ | ^\[.*\]$ | ^\{.*\}$ | ^@[\w.]+@$ | ^__\w+__$ | ^:[a-z_]+$ | <REDACTED:  # a blank to fill in
    | ^[a-z][a-z0-9+.-]*:// | ^(?:arn|urn|vault|env|file|classpath|ref|npm|secretsmanager|ssm): | ^@\w+/
    """
)
FORMAT = lazy.pattern(
    r"""(?x)
      \{[\w.\[\]'"()!:]*\} | %[-0-9.]*[sdvq]\b | \$[A-Z_]{3,}\b  # a format string
    | \\[dws][+*{] | \[[aA0]-[zZ9] | ^\^ | \.[*+]  # a pattern
    | ^~?[0-9]+\.[0-9]+\.[0-9] | ^[0-9]{4}-[0-9]{2}-[0-9]{2}  # a version or a date
    """
)
PATH = lazy.pattern(
    r"""(?x)
      (?:\.{0,2}|~)/[\w./~-]* | [A-Za-z]:\\.* | [\w.-]++(?:/[\w.:-]++)+/? | [\w.+-]++@[\w-]++\.[a-z.]{2,}
    | [\w-]++\.(?:pem|key|crt|jks|p12|json|txt|ya?ml|html|py|js|php|png|svg)(?:,.*)?
    """
)
NOT_REVERSIBLE = lazy.pattern(
    r"""(?x)
      \$(?:[0-9][a-z]?|apr1|argon2\w*|scrypt|pbkdf2[\w-]*|bcrypt[\w-]*|y|P|H|S)\$  # a hash
    | (?i:pbkdf2|argon2|bcrypt|scrypt|scram-sha|sha-?(?:1|256|384|512)|md5)[\w-]*[$:-] | md5[0-9a-f]{32}$
    | \{(?:[A-Z0-9-]{3,}|bcrypt|pbkdf2|scrypt)\} | \*[0-9A-F]{40}$
    | \$ANSIBLE_VAULT | \{cipher\} | ENC[\[(] | Ag[A-D][\w+/]{200}  # encrypted
    | ssh-(?:rsa|ed25519|dss)\s | ecdsa-sha2 | -----BEGIN | MII | MFkw  # public
    | pk[._] | phc_ | 0x[0-9a-fA-F]{40}$ | data:
    """
)
DIGEST = lazy.pattern(r"(?:[0-9a-fA-F]{8}){4,16}")
NAME = lazy.pattern(r"[_-]*+[A-Za-z]++[0-9]{0,2}+(?:[_.:/-]++[A-Za-z]++[0-9]{0,2}+)*+_*")
DOTTED = lazy.pattern(r"(?=[^.]*+\.)[a-z]{2,12}+(?:[.-][a-z]{2,12}+)++")
ENVIRONMENT = lazy.pattern(r"[A-Z][A-Z0-9]*+(?:_++(?![0-9]{3})[A-Z0-9]++)+")
KEYWORDS = lazy.pattern(
    r"(?i)true|false|none|null|nil|undefined|yes|no|on|off|n/?a|empty|unset|unknown|required|optional|auto"
    r"|enabled?|disabled?|str|string|text|bytes|int|integer|number|bool|boolean|any|object|varchar|char|input"
    r"|function|symbol|bigint"
    r"|read|write|inherit|always|never|prompt|ask|keep|current|new|old|value|error|plain|basic|bearer|env|file"
)

# These two are searched for in a value's words, which are in lower case and joined by spaces.
STAND_IN = lazy.pattern(
    r"\b(?:your\w*|here|change ?(?:me|it|this)\w*|changed|replace\w*|insert|enter|put|generated?|todo|tbd"
    r"|fixme|example\w*|sample|dummy\w*|fake\w*|mock\w*|placeholder|redacted|masked|hidden|x{3,}|foo|bar"
    r"|foobar|some\w*|unused|not|no|invalid|wrong|my ?pass(?:word)?$)\b"
)
DEVELOPMENT = lazy.pattern(r"\b(?:dev|development|test\w*|local|demo|insecure)\b")
