def test_the_ir_of_a_file_is_printed(probata, tmp_path):
    (tmp_path / "app.py").write_text("def twice(text):\n    return text + text\n")
    result = probata("debug", "ir", "app.py")
    assert result.stdout.endswith("#1 function twice(text)\n  return (+ text, text)\n")


def test_a_file_that_is_not_code_gets_one_line(probata, tmp_path):
    (tmp_path / "study.ipynb").write_text("{")
    result = probata("debug", "ir", "study.ipynb")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
