"""A wrong pattern fails only when it is first used, so every one is tried here."""

import gc
from importlib import import_module
from pathlib import Path

import probata
from probata.core import lazy

SOURCE = Path(probata.__file__).parent


def test_every_pattern_compiles():
    for file in SOURCE.rglob("*.py"):
        if b"lazy.pattern(" in file.read_bytes():
            parts = file.relative_to(SOURCE.parent).with_suffix("").parts
            import_module(".".join(parts).removesuffix(".__init__"))
    kind = type(lazy.pattern(""))
    sources = [one.pattern for one in gc.get_objects() if type(one) is kind]
    assert len(sources) > 300


def test_it_behaves_as_the_compiled_pattern_does():
    assert lazy.pattern(r"(a)+").sub(r"<\1>", "baa") == "b<a>"
    assert lazy.pattern(rb"\d").findall(b"a1b2") == [b"1", b"2"]
