"""Tells from a file's name whether text without quotes is a value or an expression."""

import posixpath
from enum import Enum, auto


class Syntax(Enum):
    CODE = auto()
    SETTINGS = auto()
    SHELL = auto()
    PROSE = auto()


_SUFFIXES = {
    Syntax.SETTINGS: "cfg cnf conf config ini npmrc netrc properties pypirc service toml yaml yml",
    Syntax.SHELL: "bash bashrc bat cmd containerfile dockerfile env envrc makefile mk profile sh zsh zshrc",
    Syntax.PROSE: "adoc asciidoc log markdown md mdx org po pot rdoc rst tex txt",
    Syntax.CODE: "c cc cjs cpp cs dart ex exs go gradle groovy h hcl htm html ipynb java js json jsx kt kts "
    "lua mjs php pl ps1 py pyi pyw rb rs scala sql svelte swift tf ts tsx vue wsgi xml "
    "gemfile jenkinsfile rakefile vagrantfile",
}
_SYNTAXES = {suffix: syntax for syntax, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def syntax_of(path: str, text: str) -> Syntax:
    """The last part of the name that is known decides, as in `.env.production` and `app.yml.j2`."""
    if not path:
        return Syntax.PROSE
    parts = posixpath.basename(path).lower().split(".")
    if known := next((_SYNTAXES[part] for part in reversed(parts) if part in _SYNTAXES), None):
        return known
    if text.startswith("#!"):
        return Syntax.SHELL if "sh" in text[:40].partition("\n")[0] else Syntax.CODE
    return Syntax.CODE if len(parts) > 1 and parts[0] else Syntax.SETTINGS
