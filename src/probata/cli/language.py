"""Chooses the language in which a command speaks."""

import os
import re

import click

from probata.core.errors import UsageError

_LANGUAGES = ("en", "zh")
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE")


def _chosen(context: click.Context, parameter: click.Parameter, flag: str | None) -> str:
    if flag:
        return flag
    if variable := os.environ.get("PROBATA_LANG", "").strip():
        if _language_of(variable) not in _LANGUAGES:
            raise UsageError(f"PROBATA_LANG: {variable!r} is not a language of the reports. Use en or zh.")
        return _language_of(variable)
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    return "zh" if _language_of(locale) == "zh" else "en"


def _language_of(locale: str) -> str:
    """`zh` for `zh_CN.UTF-8`, `zh-Hans` or the list `zh_TW:en`."""
    return re.split(r"[-_.@:]", locale.lower())[0]


lang_option = click.option(
    "--lang",
    type=click.Choice(_LANGUAGES, case_sensitive=False),
    callback=_chosen,
    help="The language of the prose. Default: PROBATA_LANG, then the locale.",
)
