import pytest

from probata import UsageError
from probata.fleet.roster import read_roster

CLEAN = "shop\nold blog\nhttps://github.com/acme/shop/pull/7\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.delenv("PROBATA_GITHUB_API", raising=False)
    (tmp_path / "a/shop").mkdir(parents=True)

    def read(content):
        (tmp_path / "targets.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(tmp_path / "targets.txt")

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        "# Ours\n\n  ./shop/ # the till\n'old blog'\n\ngit@github.com:acme/shop.git/pull/7",
        '"shop",,\nold blog\xa0;\n,,\nHTTPS://WWW.GitHub.com/Acme/Shop/pull/7/files?token=a\n',
        CLEAN + "a/../shop\ngithub.com/acme/shop/pull/7\n",
    ],
)
def test_a_list_means_the_same_however_it_was_saved(read, saved):
    assert read(saved) == read(CLEAN)


def test_paths_start_at_the_list_and_like_names_get_their_own_reports(read, tmp_path):
    members = read("shop\na\\shop\n")
    assert [member.location for member in members] == [bytes(tmp_path / "shop"), bytes(tmp_path / "a/shop")]
    assert [member.name[:5] for member in members] == ["shop-", "shop-"]
    assert members[0].name != members[1].name


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# None yet\n", "lists no target"),
        ("shop\nhttps://github.com/acme\n", "line 2: This is not a link"),
        ("ssh://git@example.com/shop\n", "line 1: This is neither a path nor"),
        (b"PK\x03\x04\0\0\0\0\0\0\0\0", "is not text"),
    ],
)
def test_a_wrong_list_is_refused_with_its_line(read, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(content)
