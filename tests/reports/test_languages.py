from probata.reports.languages import render_languages


def test_the_manuals_table_of_languages_is_what_the_catalog_gives(request):
    written = (request.config.rootpath / "docs" / "languages.md").read_text(encoding="utf-8")
    assert written == render_languages(), "Run `make docs`."
