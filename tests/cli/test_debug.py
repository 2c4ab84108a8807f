def test_the_ir_of_a_file_is_printed(probata, tmp_path):
    (tmp_path / "app.py").write_text("def twice(text):\n    return text + text\n")
    result = probata("debug", "ir", "app.py")
    assert result.stdout.endswith("#1 function twice(text)\n  return (+ text, text)\n")


def test_a_file_that_is_not_code_gets_one_line(probata, tmp_path):
    (tmp_path / "study.ipynb").write_text("{")
    result = probata("debug", "ir", "study.ipynb")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_a_profile_names_each_stage_file_and_function(probata, tmp_path):
    (tmp_path / "shop.py").write_text("def total(prices):\n    return sum(prices)\n")

    printed = probata("debug", "profile").stdout

    assert all(name in printed for name in ("parse", "follow python", "shop.py:1 total  (read 1x)"))
    assert "sum(prices)" not in printed
