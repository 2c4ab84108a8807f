"""The spellings by which Rails gets from one name to another."""

import re

_IRREGULAR = {"people": "person", "children": "child", "men": "man", "media": "medium", "indices": "index"}
_UNCOUNTED = ("news", "series", "species", "information", "equipment")


def underscored(constant: str) -> str:
    """`admin/api_keys`, of `Admin::APIKeys`."""
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", constant.replace("::", "/")).lower()


def camelized(path: str) -> str:
    return "::".join("".join(map(str.capitalize, part.split("_"))) for part in path.split("/"))


def key_of(name: str) -> str:
    """The same for a constant and for its path, whichever acronyms the application declares."""
    return name.replace("::", "/").replace("_", "").strip("/").lower()


def singular(name: str) -> str:
    start, joint, last = name.rpartition("_")
    if last in _IRREGULAR or last in _UNCOUNTED:
        return start + joint + _IRREGULAR.get(last, last)
    return re.sub(
        r"(?<=ss|ch|sh|zz)es$|(?<=x)es$|(?<=tus|ias)es$|(?<![su])s$", "", re.sub("(?<!ov|ok)ies$", "y", name)
    )


def plural(name: str) -> str:
    if name != singular(name) or name.endswith(_UNCOUNTED):
        return name
    if irregular := next((many for many, one in _IRREGULAR.items() if name == one), None):
        return irregular
    return re.sub(r"(?<![aeiou])y$", "ie", name) + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")
