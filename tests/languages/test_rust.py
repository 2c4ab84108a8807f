FLAW = """\
use super::*;
use std::process::Command;

struct Listing;
impl Render for Listing {}

#[actix_web::get("/{folder}")]
async fn list(folder: actix_web::web::Path<String>) {
    Command::new("sh").arg("-c").arg(format!("ls {folder}")).output();
}
"""


def test_a_glob_of_a_parent_that_is_not_there_is_passed_over(audited):
    report = audited({"src/bin/serve.rs": FLAW})
    assert (report.complete, [one.rule for one in report.findings]) == (True, ["command-injection"])
