"""The files that are known to hold no code: prose, pictures, styles and plain data."""

import posixpath
import re
from collections.abc import Container

from probata.core import lazy
from probata.core.messages import verbatim
from probata.core.report import GapKind, Skip, SkipKind
from probata.targets.kinds import is_manifest, is_program, is_prose, suffix_of

UNNAMED = verbatim("")
"""The name of a gap that its kind alone describes."""

_PROSE = ".1 .5 .8 .asciidoc .bib .changelog .eml .man .mdc .mdx .mmd .org .puml .rtf .tex .textile .txt"
_MEDIA = (
    ".ai .avi .avif .bmp .docx .drawio .eot .eps .excalidraw .flac .heic .icns .m4a .mov .mp3 .mp4 .odt .ogg "
    ".otf .pptx .psd .srt .svg .tif .tiff .ttf .vtt .wav .webm .woff .woff2 .xlsx"
)
_STYLES = ".css .less .pcss .postcss .sass .scss .styl"
_TRANSLATIONS = ".arb .mo .po .pot .resx .strings .stringsdict .xlf .xliff"
_DATA = (
    ".cff .cfg .csv .env .geojson .har .ics .iml .ini .json .json5 .jsonc .jsonl .log .map .ndjson .neon "
    ".opml .properties .rss .snap .sum .toml .tsv .vcf .webmanifest .yaml .yml"
)
_KEYS = ".asc .cer .crt .csr .key .pem .pub"
_SCHEMAS = ".avsc .dtd .gql .graphql .graphqls .prisma .proto .pyi .sql .thrift .wsdl .xsd"
_SUFFIXES = frozenset(" ".join((_PROSE, _MEDIA, _STYLES, _TRANSLATIONS, _DATA, _KEYS, _SCHEMAS)).split())

_NAMES = lazy.pattern(
    r"\.[\w-]*(?:ignore|keep|-versions?|-revs)|\.(?:editorconfig|git(?:attributes|modules)|mailmap|nojekyll)"
    r"|\.(?:babel|browserslist|coverage|eslint|jshint|markdownlint|npm|nvm|prettier|pylint|stylelint|swc|yarn)rc"
    r"|\.(?:flake8|flaskenv|yamllint)|\.env[.-][\w.-]+|\.env|py\.typed|manifest\.in|go\.work|cname|version"
    r"|(?:codeowners|maintainers|news|owners|thanks|todo|[\w-]*licen[cs]e(?:-[\w-]+)?)"
)
_COPIED_BEFORE_USE = (".default", ".dist", ".example", ".sample", ".template")
_XML_OF_DATA = lazy.pattern(
    r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+>)\s*+)*+<(?:browserconfig|coverage|dataset|feed|opml"
    r"|phpunit|resources|rss|ruleset|sitemapindex|svg|testsuites?|TS|urlset|vector|xliff)[\s>/]",
    re.DOTALL,
)


def is_inert(path: str, text: str | None = None) -> bool:
    """By its kind. Data may still carry commands or a cloud's resources, which the catalog tells."""
    name = posixpath.basename(path).lower()
    if name.endswith(_COPIED_BEFORE_USE) and (stem := posixpath.splitext(name)[0]) != name:
        return is_inert(stem, text)
    if name == "cmakelists.txt":
        return False
    if suffix_of(name) in _SUFFIXES or is_prose(name) or _NAMES.fullmatch(name):
        return True
    return text is not None and (not text.strip() or _XML_OF_DATA.match(text) is not None)


def may_hide_code(path: str) -> bool:
    """Whether only its text can tell, as with `lib.inc`."""
    return not (is_inert(path) or is_program(path))


def gap_left_by(skip: Skip, submodules: Container[str]) -> GapKind | None:
    """Of a file that was never read, if there may be code in it."""
    if skip.kind is SkipKind.OVERSIZED and (not is_inert(skip.path) or is_manifest(skip.path)):
        return GapKind.OVERSIZED
    if skip.kind is SkipKind.BINARY and is_program(skip.path):
        return GapKind.BINARY
    return GapKind.SUBMODULE if skip.kind is SkipKind.SPECIAL_FILE and skip.path in submodules else None
