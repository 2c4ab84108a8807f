import re

import pytest

from probata.evaluation.shelf import open_corpus

OWN = open_corpus("own")

HINT = re.compile(
    r"(in|un)?(safe|secure|trusted|sanitiz|sanitis)(ly|ed?|er)?|vuln\w*|exploit\w*|inject\w*|attack\w*|taint\w*"
    r"|bad|good|evil|malicious|danger\w*|flaw\w*|weak|fixed|patched|benign|sink|cwe|cve|owasp"
    r"|sqli|xss|xxe|ssrf|ssti|rce|traversal|nosec|todo|fixme"
)
# Libraries chose these names, and a case cannot call the library without them.
LIBRARY_NAMES = re.compile(r"\bC?SafeLoader\b|\bsafe_load\b|\bsecure_filename\b|\bsecure=|\bfully_trusted\b")
# No list of words can tell what a comment gives away, so only those that tools write are allowed.
GENERATED = r".*coding[:=]| yarn lockfile| rendered from| end$"
COMMENT = re.compile(rf"(?:^|\s)(?:#|//|/\*|<!--|\"\"\")(?!{GENERATED}).*", re.MULTILINE)


def hints(text):
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", LIBRARY_NAMES.sub("", text))
    return [word for word in words if HINT.fullmatch(word.lower())]


@pytest.mark.parametrize("text", ["def safe_query():", "runUnsafeSQL(x)", "BAD_PATH", "cases/sqli_1/app.py"])
def test_a_name_that_gives_the_answer_away_is_noticed(text):
    assert hints(text)


@pytest.mark.parametrize("text", ["run(x)  # never checked", "// see above", '    """Checks it."""'])
def test_a_comment_is_noticed(text):
    assert COMMENT.search(text)


def test_no_name_or_comment_hints_at_an_answer():
    texts = {path: (OWN.root / path).read_text("latin-1") for path in OWN.files()}
    found = {path: hints(f"{path}\n{text}") + COMMENT.findall(text) for path, text in texts.items()}
    assert {path: words for path, words in found.items() if words} == {}


def test_every_flaw_has_a_patched_twin():
    for case in OWN.cases:
        flaws, twins = ({label.cwe for label in case.labels if label.flaw is side} for side in (True, False))
        assert flaws == twins, case.name


def test_coming_first_does_not_give_the_flaw_away():
    first = [min(case.labels, key=lambda label: label.places).flaw for case in OWN.cases]
    assert 0.35 < sum(first) / len(first) < 0.65


def test_every_folder_is_a_labelled_case():
    assert {path.name for path in OWN.root.iterdir() if path.is_dir()} == {case.name for case in OWN.cases}
