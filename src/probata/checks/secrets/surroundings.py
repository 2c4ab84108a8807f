"""Tells from the text around a secret whether that part of a file is run, shown or used for tests."""

from probata.checks.secrets.places import Place
from probata.core import lazy
from probata.core.secrets.literals import line_before, open_quote
from probata.core.secrets.nesting import enclosing_lines

_COMMENT_STARTS = ("# ", "//", "/*", "* ", "-- ", ">>> ", "<!--")
_PAGES = (".html", ".htm")
_TEMPLATES = lazy.pattern(r"\.(?:vue|svelte|[jt]sx|php|erb|ejs|twig|hbs|j2|jinja2?|jsp|cshtml|(?:go)?tmpl)$")
_LISTING = lazy.pattern(r"(?i)<(/?)(?:pre|code|textarea)\b")
_CODE_RESUMES = lazy.pattern(r"""<[?%]|<script|@php|["'`];""")
_LONGEST_LISTING = 5000
_MANUAL_PAGE = lazy.pattern(r"""(?:[.']\\".*\n){0,40}\.(?:TH|Dd) """)
_FACTORY = lazy.pattern(
    r"""(?x) \bFactory(?:Bot|Girl)\.define\b | \$factory->define\(
    | ^class\ \w+\((?:factory\.[\w.]*Factory|(?:Django|SQLAlchemy)ModelFactory)\b"""
)
_ELOQUENT_FACTORY = "use Illuminate\\Database\\Eloquent\\Factories\\Factory;"
_MADE_UP_HOST = lazy.pattern(r"://(?:[\w-]+\.)*example\.(?:com|org|net)\b")
_NEAR = 200


def place_at(text: str, at: int, path: str, of_file: Place) -> Place:
    if _is_in_a_listing(text, at, path) or _is_in_documentation(text, at) or _MANUAL_PAGE.match(text):
        return Place.ILLUSTRATION
    return Place.TEST if _is_in_a_factory(text, at) else of_file


def is_in_a_comment(text: str, at: int) -> bool:
    return line_before(text, at).lstrip().startswith(_COMMENT_STARTS)


def is_for_a_made_up_host(text: str, at: int) -> bool:
    """The last address before it is one of those that are reserved for examples."""
    address = text.rfind("://", max(0, at - _NEAR), at)
    return address >= 0 and bool(_MADE_UP_HOST.match(text, address))


def _is_in_a_listing(text: str, at: int, path: str) -> bool:
    """Code that a page shows is not code that it runs."""
    if not (path.endswith(_PAGES) or _TEMPLATES.search(path)):
        return False
    tags = list(_LISTING.finditer(text, max(0, at - _LONGEST_LISTING), at))
    if not tags or tags[-1][1]:
        return False
    start = tags[-1].start()
    is_printed = open_quote(line_before(text, start)) or _CODE_RESUMES.search(text, start, at)
    return path.endswith(_PAGES) or not is_printed


def _is_in_documentation(text: str, at: int) -> bool:
    """A doctest or a `/** */` comment shows an example. Any other comment may be code that once ran."""
    start = line_before(text, at).lstrip()
    opening = text.rfind("/*", max(0, at - _LONGEST_LISTING), at)
    return start.startswith(">>> ") or (start.startswith("* ") and text.startswith("/**", opening))


def _is_in_a_factory(text: str, at: int) -> bool:
    """Of a library that makes up records for tests."""
    return text.find("actory", max(0, at - _LONGEST_LISTING), at) >= 0 and any(
        _FACTORY.search(line)
        or (line.rstrip(" {").endswith(" extends Factory") and _ELOQUENT_FACTORY in text)
        for line in enclosing_lines(text, at)
    )
