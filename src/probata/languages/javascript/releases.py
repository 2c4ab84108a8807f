"""Recognises a copy of a published library by the banner that its release starts with."""

import re
from typing import NamedTuple

from probata.core import lazy, limits

_PACKAGES = {
    "angularjs": "angular",
    "axios": "axios",
    "backbone.js": "backbone",
    "billboard.js": "billboard.js",
    "bootstrap": "bootstrap",
    "chart.js": "chart.js",
    "clipboard.js": "clipboard",
    "d3js.org": "d3",
    "datatables": "datatables.net",
    "dompurify": "dompurify",
    "font awesome free": "@fortawesome/fontawesome-free",
    "fullcalendar": "fullcalendar",
    "handlebars": "handlebars",
    "highcharts js": "highcharts",
    "highlight.js": "highlight.js",
    "jquery": "jquery",
    "jquery javascript library": "jquery",
    "jquery migrate": "jquery-migrate",
    "jquery ui": "jquery-ui",
    "jquery validation plugin": "jquery-validation",
    "jszip": "jszip",
    "knockout javascript library": "knockout",
    "leaflet": "leaflet",
    "mark.js": "mark.js",
    "marked": "marked",
    "materialize": "materialize-css",
    "moment.js": "moment",
    "plotly.js": "plotly.js",
    "@popperjs/core": "@popperjs/core",
    "quill editor": "quill",
    "react": "react",
    "select2": "select2",
    "sortable": "sortablejs",
    "summernote": "summernote",
    "sweetalert2": "sweetalert2",
    "swiper": "swiper",
    "tinymce": "tinymce",
    "tom select": "tom-select",
    "underscore.js": "underscore",
    "video.js": "video.js",
    "vue": "vue",
    "vue.js": "vue",
    "zepto": "zepto",
}
"""Each one's name in npm, by its title in the banner."""

_UNNUMBERED = (
    ("codemirror", "CodeMirror, copyright", r"CodeMirror\.version"),
    ("lodash", "<https://lodash.com/>", "var VERSION"),
    ("pdfjs-dist", "Mozilla Foundation", r"(?:pdfjsVersion|PDFJS\.version)"),
)
"""Those whose banner has no version: a name in npm, a text of the banner, and the variable that has it."""

_COMMENTS = lazy.pattern(r"(?:\s*+(?:/\*(?s:.*?)(?:\*/|\Z)|//.*))++")
_TITLE = lazy.pattern(
    r"(?m)^[ \t/*!]*+(?:@license |@preserve |https://)?([\w@][\w@./ ]{1,30}?)(?: -|,.{0,60}?\n[\W]*+)?"
    r"\s*+(?:(?://! |@)?version ?:? ?|v)?(\d+\.\d+\.\d+)(?![\w.])"
)


class Release(NamedTuple):
    package: str
    version: str
    line: int


def release_in(text: str) -> Release | None:
    """A short file with such a banner is a plug-in, or code that quotes the library."""
    banner = len(text) >= limits.LIBRARY_CHARACTERS and _COMMENTS.match(text[: limits.BANNER_CHARACTERS])
    if not banner:
        return None
    for found in _TITLE.finditer(banner[0]):
        if package := _PACKAGES.get(found[1].strip().lower()):
            return _release(package, text, *found.span(2))
    for package, words, variable in _UNNUMBERED:
        if words in banner[0] and (given := re.search(rf"""{variable} = ["'](\d+\.\d+\.\d+)["']""", text)):
            return _release(package, text, *given.span(1))
    return None


def _release(package: str, text: str, start: int, end: int) -> Release:
    return Release(package, text[start:end], text.count("\n", 0, start) + 1)
