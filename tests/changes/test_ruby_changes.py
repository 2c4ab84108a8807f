"""Changes to a Rails application."""

import pytest

ROUTES = "Rails.application.routes.draw do\n  resources :notes, only: %i[index destroy]\nend\n"
BASE = """\
class ApplicationController < ActionController::Base
  FILTER
  def members_only
    redirect_to "/login" unless current_user
  end
end
"""
NOTES = """\
class NotesController < ApplicationController
  FILTER

  def index
    @term = params[:term]
    Note.where("title = ?", @term)
  end

  def destroy
    current_user.notes.find(params[:id]).destroy
  end
end
"""
CONTROLLER, VIEW = "app/controllers/notes_controller.rb", "app/views/notes/index.html.erb"
FILTER = "before_action :members_only"


def application(own=FILTER, shared=""):
    return {
        "config/routes.rb": ROUTES,
        "app/models/user.rb": "class User < ApplicationRecord\n  has_many :notes\nend\n",
        "app/models/note.rb": "class Note < ApplicationRecord\n  belongs_to :user\nend\n",
        "app/controllers/application_controller.rb": BASE.replace("FILTER", shared),
        CONTROLLER: NOTES.replace("FILTER", own),
        VIEW: "<p><%= @term %></p>\n",
    }


def edited(old, new):
    return {CONTROLLER: application()[CONTROLLER].replace(old, new)}


SPLICED = edited('"title = ?", @term', "\"title = '#{@term}'\"")


def test_a_new_flaw_blocks_and_an_old_one_does_not(repo):
    report = repo.change(application(), SPLICED)
    assert (report.verdict, repo.new(report)) == ("block", [(CONTROLLER, "sql-injection")])

    repo.commit({CONTROLLER: "# Notes.\n" + SPLICED[CONTROLLER]})
    assert repo.diff("HEAD~1..HEAD").verdict == "pass"


def test_a_template_that_stops_escaping_blocks(repo):
    report = repo.change(application(), {VIEW: "<p><%= raw @term %></p>\n"})

    assert (report.verdict, repo.new(report)) == ("block", [(VIEW, "xss")])


def test_input_that_newly_reaches_an_unchanged_template_blocks(repo):
    before = application() | edited("params[:term]", "'all'") | {VIEW: "<p><%= raw @term %></p>\n"}
    report = repo.change(before, {CONTROLLER: application()[CONTROLLER]})

    assert (report.verdict, repo.new(report)) == ("block", [(VIEW, "xss")])


@pytest.mark.parametrize("name", ["members_only", "authenticate_user!"])
@pytest.mark.parametrize("after", ["", "before_action :NAME, only: :destroy"])
def test_a_route_that_loses_its_filter_blocks(repo, name, after):
    report = repo.change(application(f"before_action :{name}"), application(after.replace("NAME", name)))

    assert (report.verdict, set(repo.new(report))) == ("block", {(CONTROLLER, "access-check-removed")})


def test_a_route_that_is_opened_by_a_skip_warns(repo):
    report = repo.change(application(), application(f"{FILTER}\n  skip_{FILTER}, only: :index"))

    assert (report.verdict, repo.new(report)) == ("warn", [(CONTROLLER, "access-check-removed")])


@pytest.mark.parametrize("line", [FILTER, "before_action :authenticate_user!"])
def test_a_filter_that_moves_to_the_base_class_passes(repo, line):
    assert repo.change(application(line), application("", line)).verdict == "pass"


def test_a_declaration_that_only_sounds_like_a_guard_may_go(repo):
    before = application(
        f"{FILTER}\n  content_security_policy false\n  skip_before_action :authenticate_robot"
    )

    assert repo.change(before, application()).verdict == "pass"


def test_a_query_that_is_no_longer_the_users_own_is_reported(repo):
    report = repo.change(application(), edited("current_user.notes", "Note"))

    assert {rule for _, rule in repo.new(report)} & {"access-check-removed", "missing-ownership-check"}


def test_a_bare_patch_is_read_inside_the_class_that_its_path_implies(repo, tmp_path_factory):
    patch = repo.patch(application(), edited('"title = ?", @term', "\"title = '#{params[:a]}'\""), "-U1")
    elsewhere = tmp_path_factory.mktemp("patch")
    (elsewhere / "a.patch").write_bytes(patch)

    done = repo.run("diff", "--patch", elsewhere / "a.patch")

    assert (done.returncode, "sql-injection" in done.stdout) == (1, True)
