"""Makes programs at random whose functions call one another in cycles, and share classes and variables."""

from typing import NamedTuple

HEAD = "import os, shlex, far\nfrom flask import Flask, request\napp = Flask(__name__)\n"
STEPS = (
    "b = {f}(a, b)",
    "a = {f}(b, 'x')",
    "if far.odd():\n        return {f}(b, a)",
    "b = {c}(a, b).{m}(b)",
    "a = make_{c}(b).{m}(a)",
    "it = {c}(a, 'x')\n    it.keep(b)\n    a = it.{m}('x')",
    "a = {{'k': a, 'l': b}}['{k}']",
    "a = a + '-' + b",
    "b = shlex.quote(b)",
    "a = str(int(a))",
    "b = far.parse(a)",
    "a = far.parse(a).member",
    "a = far.parse(far.parse(a, b)).member",
    "a = far.any().{m}(a)",
    "{g}['{k}'] = a",
    "b = {g}['{k}']",
    "for part in a.split(','):\n        b = {f}(part, b)",
)
SINKS = ("os.system('ls ' + a)", "os.system('cat ' + b)", "eval(b)")


class Tangle(NamedTuple):
    """Each definition by its name. A sink's line ends with a comment that tells it from every other."""

    definitions: dict[str, str]
    names: dict[str, list[str]]


def tangle(random, tag="", functions=14):
    names = {
        "f": [f"f{tag}{n}" for n in range(functions)],
        "c": [f"C{tag}{n}" for n in range(4)],
        "g": [f"G{tag}{n}" for n in range(2)],
        "m": [f"m{tag}{n}" for n in range(2)],
        "k": ["k", "l"],
    }
    made = Tangle({name: f"{name} = {{}}\n" for name in names["g"]}, names)
    for name in names["f"]:
        made.definitions[name] = f"def {name}(a, b):\n{_body(random, names, name)}"
    for name in names["c"]:
        code = f"class {name}:\n    def __init__(self, a, b):\n        self.a, self.b = a, b\n"
        code += "    def keep(self, a):\n        self.b = a\n"
        for method in names["m"]:
            body = f"    a = self.{random.choice('ab')}\n{_body(random, names, f'{name}.{method}')}"
            code += f"    def {method}(self, b):\n" + "".join(f"    {line}\n" for line in body.splitlines())
        made.definitions[name] = code
        made.definitions[f"make_{name}"] = f"def make_{name}(a):\n    return {name}(a, 'x')\n"
    for number in range(3):
        made.definitions.update(caller(random, names, f"view{tag}{number}"))
    return made


def caller(random, names, name):
    call = f"{random.choice(names['f'])}(request.form['{name}'], 'x')"
    return {name: f"@app.post('/{name}')\ndef {name}():\n    {call}\n    return 'done'\n"}


def override(random, names, name):
    base, method = random.choice(names["c"]), random.choice(names["m"])
    return {name: f"class {name}({base}):\n    def {method}(self, b):\n        os.system(b)  # {name}\n"}


def _body(random, names, owner):
    lines = [
        random.choice(STEPS).format(**{kind: random.choice(those) for kind, those in names.items()})
        for _ in range(random.randint(1, 3))
    ]
    if random.random() < 0.6:
        lines.insert(random.randint(0, len(lines)), f"{random.choice(SINKS)}  # {owner}")
    return "".join(f"    {line}\n" for line in (*lines, f"return {random.choice('ab')}"))


def laid_out(definitions, random, stem="part"):
    """Over some files, in any order."""
    homes = {name: f"{stem}{random.randrange(5)}" for name in definitions}
    files = {}
    for home in sorted(set(homes.values())):
        own = [name for name in definitions if homes[name] == home]
        random.shuffle(own)
        imports = "".join(f"from {homes[name]} import {name}\n" for name in definitions if name not in own)
        files[f"{home}.py"] = HEAD + imports + "".join(definitions[name] for name in own)
    return files
