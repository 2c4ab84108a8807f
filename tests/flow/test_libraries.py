"""What counts only where a library's parameters are an attacker's."""

LINKS = """
    import html


    def link(key, text):
        return '<a href="#%s">%s</a>' % (key, text)


    def escaped_link(text):
        return "<b>%s</b>" % html.escape(text)


    def described(name):
        return "<Link %s>" % name
"""


def test_markup_that_a_library_returns_is_a_sink(audited):
    report = audited({"links.py": LINKS}, library=True)
    assert [(one.function, one.rule, one.status) for one in report.findings] == [("link", "xss", "PARTIAL")]
    assert [one.function for one in report.refuted] == ["escaped_link"]


def test_it_is_not_one_in_an_application(audited):
    assert audited({"links.py": LINKS}).findings == ()


def test_where_input_comes_from_is_not_cited_as_a_defence_that_failed(audited):
    page = 'window.addEventListener("message", (event) => { document.body.innerHTML = event.data; });\n'
    (finding,) = audited({"page.js": page}).findings
    assert finding.refutation.reason.startswith("No sanitizer")
