"""Reads a link, and knows the one GitHub that links may lead to."""

import os
import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from probata.core import lazy
from probata.core.errors import UsageError
from probata.core.messages import advised, say
from probata.targets.links import limits

API_VARIABLE = "PROBATA_GITHUB_API"

_PUBLIC_API = "https://api.github.com"
_LINK = lazy.pattern(r"https?://|git@|(www\.)?github\.com/", re.IGNORECASE)
_NAME = lazy.pattern(r"(?!\.+$|\.git$)[\w.-]{1,100}", re.ASCII | re.IGNORECASE)
_WITHOUT_SITE = lazy.pattern(r"[\w-]+(/|$)", re.ASCII)
"""As in `owner/repo`. An owner's name has no dot, as a host's has."""
_NUMBER = lazy.pattern(r"[1-9][0-9]{0,8}")


class Site(Struct, frozen=True):
    api: str
    web: str
    raw: str | None = None
    """Where files can be had without spending the API's rate limit."""


class Link(Struct, frozen=True):
    site: Site
    repository: str
    """As `owner/name`."""
    place: tuple[str, ...] = ()
    """A ref and then a path. Only the repository can tell where the one ends."""
    pull: int | None = None

    def readings(self) -> list[tuple[str, str]]:
        """Each ref and path that the link may mean, the shortest ref first."""
        cuts = range(1, min(len(self.place), limits.REF_PARTS) + 1)
        return [("/".join(self.place[:cut]), "/".join(self.place[cut:])) for cut in cuts] or [("HEAD", "")]


def is_link(target: object) -> bool:
    return isinstance(target, str) and bool(_LINK.match(target.strip())) and not os.path.exists(target)


def link_among(targets: object) -> Link | None:
    """The link, if one target or a list of them is one."""
    named = targets if isinstance(targets, Sequence) and not isinstance(targets, str) else [targets]
    if not any(map(is_link, named)):
        return None
    if len(named) > 1:
        raise UsageError("A link is audited on its own. Drop the other targets.")
    return read_link(str(named[0]))


def chosen_site() -> Site:
    """From the user's environment alone: whoever chooses the address receives the token."""
    api = os.environ.get(API_VARIABLE, "").strip().rstrip("/") or _PUBLIC_API
    if api == _PUBLIC_API:
        return Site(api, "https://github.com", "https://raw.githubusercontent.com")
    if not (found := re.fullmatch(r"(https?://)([\w.:\[\]-]+)(/[\w./-]*)?", api, re.ASCII)):
        raise UsageError(f"{API_VARIABLE} is not an address. Use one such as https://HOST/api/v3.")
    scheme, host, path = found.groups()
    # Enterprise Server has its API in a folder, and Enterprise Cloud on a host of its own.
    return Site(api, scheme + (host if path else host.removeprefix("api.")).lower())


def read_link(text: str) -> Link:
    site = chosen_site()
    wrong = UsageError(
        say(
            "This is not a link to a repository, a folder, a file or a pull request. "
            "Use one such as {site}/OWNER/REPO.",
            site=site.web,
        )
    )
    text = re.sub(r"^git@([^:/]+):", r"\1/", text.strip())
    if _WITHOUT_SITE.match(text):
        text = f"{site.web}/{text}"
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError:
        raise wrong from None
    if len(text) > limits.LINK_CHARACTERS or url.scheme not in ("http", "https"):
        raise wrong
    if "@" in url.netloc:
        cause = say("The link holds a name or a password. Remove it.")
        raise UsageError(advised(cause, say("For a private repository, set GITHUB_TOKEN.")))
    if url.netloc.lower().removeprefix("www.") != urlsplit(site.web).netloc.removeprefix("www."):
        cause = say("Only links to {site} can be audited.", site=site.web)
        raise UsageError(advised(cause, say("For GitHub Enterprise, set {variable}.", variable=API_VARIABLE)))
    parts = [part for part in unquote(url.path).split("/") if part]
    if len(parts) < 2 or any(part in (".", "..") or not part.isprintable() for part in parts):
        raise wrong
    names = (parts[0], parts[1].removesuffix(".git"))
    if not all(map(_NAME.fullmatch, names)):
        raise wrong
    match parts[2:]:
        case []:
            return Link(site, "/".join(names))
        case ["tree" | "blob", *place] if place:
            return Link(site, "/".join(names), tuple(place))
        case ["pull", number, *_] if _NUMBER.fullmatch(number):
            return Link(site, "/".join(names), pull=int(number))
    raise wrong
