import pytest


@pytest.mark.parametrize(
    ("path", "weights"),
    [
        ('"/srv/files/" + open("next.txt").read()', [("low", "PARTIAL")]),
        ('"C:\\\\files\\\\" + requests.get("https://shop.test/next").text', [("medium", "PARTIAL")]),
        ('settings.ROOT + requests.get("https://shop.test/next").text', [("low", "PARTIAL")]),
        ('open("next.txt").read()', []),
    ],
)
def test_stored_text_counts_where_it_names_a_file_in_a_folder(path, weights, audited):
    report = audited({"job.py": f"import os, requests, settings\nos.remove({path})\n"})
    assert [(finding.severity, finding.status) for finding in report.findings] == weights
