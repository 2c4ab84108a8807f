import pytest

from probata import UsageError
from probata.targets.links.address import chosen_site, link_among, read_link


@pytest.fixture(autouse=True)
def the_default_site(monkeypatch):
    """Nothing here is fetched."""
    monkeypatch.delenv("PROBATA_GITHUB_API", raising=False)


@pytest.mark.parametrize(
    ("text", "place", "pull"),
    [
        ("https://github.com/acme/shop", (), None),
        (" http://www.GitHub.com/acme/shop.git/ \n", (), None),
        ("github.com/acme/shop?tab=readme#top", (), None),
        ("git@github.com:acme/shop.git", (), None),
        ("https://github.com/acme/shop/tree/fix/a%20b/src", ("fix", "a b", "src"), None),
        ("https://github.com/acme/shop/blob/main/app.py#L3", ("main", "app.py"), None),
        ("https://github.com/acme/shop/pull/7/files", (), 7),
    ],
)
def test_a_link_is_read_as_people_copy_it(text, place, pull):
    link = link_among([text])
    assert (link.repository, link.place, link.pull) == ("acme/shop", place, pull)


@pytest.mark.parametrize(
    "ending",
    ["", "acme", "acme/shop/issues/1", "acme/shop/tree", "acme/shop/pull/x", "acme/..", "acme/.git.git",
     "acme/shop/tree/main/%2e%2e/x", "acme/shop/tree/a%00", "a b/shop", "acme/shop/tree/" + "a" * 3000],
)  # fmt: skip
def test_a_wrong_link_is_told_the_right_form(ending):
    with pytest.raises(UsageError, match=r"https://github\.com/OWNER/REPO"):
        read_link(f"https://github.com/{ending}")


@pytest.mark.parametrize("host", ["example.org", "github.com.example.org", "github.com:8443"])
def test_a_link_leads_only_to_the_chosen_site(host):
    with pytest.raises(UsageError, match="PROBATA_GITHUB_API"):
        read_link(f"https://{host}/acme/shop")


def test_a_password_in_a_link_is_refused_and_not_repeated():
    with pytest.raises(UsageError, match="GITHUB_TOKEN") as caught:
        read_link("https://me:sesame@github.com/acme/shop")
    assert "sesame" not in str(caught.value)


@pytest.mark.parametrize(
    ("api", "web"),
    [
        ("https://git.example.org/api/v3/", "https://git.example.org"),
        ("https://api.a.example", "https://a.example"),
    ],
)
def test_the_site_follows_from_the_apis_address(monkeypatch, api, web):
    monkeypatch.setenv("PROBATA_GITHUB_API", api)
    assert chosen_site().web == web
    with pytest.raises(UsageError, match="Only links to"):
        read_link("https://github.com/acme/shop")


def test_a_folder_that_is_named_like_a_link_is_a_folder(tmp_path, monkeypatch):
    (tmp_path / "github.com/acme/shop").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    assert link_among("github.com/acme/shop") is None
    with pytest.raises(UsageError, match="on its own"):
        link_among([".", "github.com/acme/other"])
