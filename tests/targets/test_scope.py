from probata.core import limits


def test_a_subfolder_knows_its_place_in_the_repository(repository):
    repository.write("services/api/app.py", "other.py")
    target = repository.read("services/api")
    assert (list(target.files), target.base, target.repository_prefix) == (["app.py"], "", "services/api")


def test_one_file_has_its_repository_as_context(repository):
    repository.write(
        "web/views.py", "store/db.py", "node_modules/x.py", "web/page.js", {"blob.py": b"\0\1\0\0\0"}
    )
    target = repository.read("web/views.py")
    assert list(target.files) == ["store/db.py", "web/views.py"]
    assert (target.focus, target.base, target.repository_prefix) == ({"web/views.py"}, "web", "web")
    assert target.skipped == ()


def test_a_named_file_is_never_passed_over(repository):
    repository.write("vendor/gen/app.py", {".gitignore": "gen/"})
    target = repository.read("vendor/gen/app.py", exclude=("*.py",))
    assert list(target.files) == ["vendor/gen/app.py"]


def test_with_no_repository_the_context_starts_above_the_top_package(tree):
    tree.write("manage.py", "pkg/__init__.py", "pkg/web/__init__.py", "pkg/web/views.py", "../beyond.py")
    target = tree.read("pkg/web/views.py")
    assert list(target.files) == ["manage.py", "pkg/__init__.py", "pkg/web/__init__.py", "pkg/web/views.py"]
    assert (target.base, target.repository_prefix) == ("pkg/web", "")


def test_a_home_folder_is_not_crawled_even_if_it_is_a_repository(repository, monkeypatch):
    monkeypatch.setenv("HOME", str(repository.root))
    repository.write("script.py", "sibling.py", "projects/other/app.py")
    assert list(repository.read("script.py").files) == ["script.py", "sibling.py"]


def test_a_crowded_folder_is_not_crawled(tree, monkeypatch):
    monkeypatch.setattr(limits, "CONTEXT_ENTRIES", 3)
    tree.write("script.py", "a/app.py", "b/app.py")
    assert list(tree.read("script.py").files) == ["script.py"]


def test_several_folders_share_a_root_without_their_neighbours_being_read(tree):
    tree.write("a/app.py", "b/app.py", "c/app.py")
    target = tree.read("a", "b", "a")
    assert (list(target.files), target.focus) == (["a/app.py", "b/app.py"], None)


def test_several_folders_of_a_repository_have_their_neighbours_as_context(repository):
    repository.write("a/app.py", "b/app.py", "c/app.py")
    target = repository.read("a", "b")
    assert (len(target.files), target.focus) == (3, {"a/app.py", "b/app.py"})


def test_a_named_folder_is_read_although_another_target_would_pass_it_over(tree):
    tree.write("app.py", "vendor/lib.py", "page.js")
    target = tree.read(".", "vendor")
    assert (list(target.files), target.skipped) == (["app.py", "vendor/lib.py"], ())
