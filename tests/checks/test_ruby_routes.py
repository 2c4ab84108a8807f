"""The routes of Rails and Sinatra, and the filters that guard them."""

import textwrap

import pytest

from probata.api import route_table

ACTIONS = "index show new create edit update destroy search publish"
APPLICATION = """
    class ApplicationController < ActionController::Base
      protect_from_forgery with: :exception
      before_action :load_member

      def self.open_to_all(**options)
        skip_before_action :turn_away_strangers, **options
      end

      private

      def load_member
        @member = User.find_by(id: session[:member])
      end

      def turn_away_strangers
        redirect_to "/login" unless @member
      end

      def only_staff
        if @member.admin?
          true
        else
          head :not_found
        end
      end
    end
"""


def controller(name, declarations=""):
    actions = "".join(f"  def {one}; end\n" for one in ACTIONS.split())
    return f"class {name}Controller < ApplicationController\n  {declarations}\n{actions}end\n"


@pytest.fixture
def table(tmp_path):
    def read(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return route_table([tmp_path], None).routes

    return read


@pytest.fixture
def rails(table):
    def read(routes, declarations="", **more):
        files = {
            "config/routes.rb": f"Rails.application.routes.draw do\n{routes}\nend\n",
            "config/routes/more.rb": "get 'more', to: 'posts#index'\n",
            "app/controllers/application_controller.rb": APPLICATION,
            "app/controllers/posts_controller.rb": controller("Posts", declarations),
            "app/controllers/notes_controller.rb": controller("Notes"),
            "app/controllers/admin/posts_controller.rb": controller("Admin::Posts"),
        }
        return table(files | {f"app/controllers/{name}.rb": text for name, text in more.items()})

    return read


def listed(rows):
    return {
        f"{','.join(row.methods)} {address} {row.handler.replace('Controller', '')}".strip()
        for row in rows
        for address in row.addresses
    }


def guards(rows):
    return {
        row.handler.rpartition(".")[2]: [str(one.strength) + "?" * one.conditional for one in row.guards]
        for row in rows
    }


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        ("root 'posts#index'", ["GET / Posts.index"]),
        ("get 'find' => 'posts#search', as: :find", ["GET /find Posts.search"]),
        ("get 'posts/search'", ["GET /posts/search Posts.search"]),
        ("match 'a', to: 'posts#show', via: %i[get post]", ["GET,POST /a Posts.show"]),
        ("match 'a', controller: :posts, action: :show, via: :all", ["/a Posts.show"]),
        ("get 'old', to: redirect('/new')", []),
        (
            "resources :posts, except: %i[index new edit]",
            [
                "GET /posts/:id Posts.show",
                "POST /posts Posts.create",
                "PATCH,PUT /posts/:id Posts.update",
                "DELETE /posts/:id Posts.destroy",
            ],
        ),
        ("resource :post, only: :edit", ["GET /post/edit Posts.edit"]),
        (
            "resources :a, controller: 'posts', path: 'b', param: :slug, only: :show",
            ["GET /b/:slug Posts.show"],
        ),
        (
            "resources(:posts, only: []) { member { post :publish }; get :search, on: :collection }",
            ["POST /posts/:id/publish Posts.publish", "GET /posts/search Posts.search"],
        ),
        (
            "resources(:posts, only: []) { resources :notes, only: %i[index show], shallow: true }",
            ["GET /posts/:post_id/notes Notes.index", "GET /notes/:id Notes.show"],
        ),
        (
            "concern(:noted) { resources :notes, only: :new }\nresources :posts, only: [], concerns: :noted",
            ["GET /posts/:post_id/notes/new Notes.new"],
        ),
        ("namespace(:admin) { resources :posts, only: :index }", ["GET /admin/posts Admin::Posts.index"]),
        ("scope(module: :admin) { resources :posts, only: :index }", ["GET /posts Admin::Posts.index"]),
        ("scope('/v1') { controller(:posts) { get :search } }", ["GET /v1/search Posts.search"]),
        (
            "%w[a b].each { |it| get \"#{it}/x\", to: 'posts#new' }",
            ["GET /a/x Posts.new", "GET /b/x Posts.new"],
        ),
        ("draw :more", ["GET /more Posts.index"]),
        ("concern(:a) { concerns :a; concerns :a }\nconcerns :a", []),
    ],
)
def test_the_file_of_routes_is_read(rails, routes, expected):
    assert listed(rails(routes)) == set(expected)


@pytest.mark.parametrize(
    ("declarations", "index", "show"),
    [
        ("", [], []),
        ("before_action :turn_away_strangers", ["login"], ["login"]),
        ("before_action :turn_away_strangers, except: :index", [], ["login"]),
        ("before_action :turn_away_strangers, if: :busy?", ["login?"], ["login?"]),
        (
            "before_action :turn_away_strangers; skip_before_action :turn_away_strangers, only: :show",
            ["login"],
            [],
        ),
        ("before_action :turn_away_strangers; open_to_all only: :show", ["login"], []),
        (
            "before_action :turn_away_strangers; before_action :turn_away_strangers, only: :show",
            [],
            ["login"],
        ),
        ("with_options(only: :show) { before_action :turn_away_strangers }", [], ["login"]),
        ("before_action(only: :show) { head :forbidden unless @member.editor? }", [], ["role"]),
        ("before_action(only: :show) { next if logged_in?; redirect_to '/' }", [], ["login"]),
        ("before_action(only: :show) { authenticate_member! && true }", [], ["login"]),
        (
            "before_action { resumed || head(:not_found) }\ndef resumed = (Current.session ||= a)",
            ["login"],
            ["login"],
        ),
        ("before_action { redirect_to '/' if logged_in? }", [], []),
        ("before_action :only_staff, only: :show", [], ["administrator"]),
        ("before_action :authenticate_user!, only: :show", [], ["login"]),
        ("http_basic_authenticate_with name: 'a', password: ENV['A'], only: :show", [], ["login"]),
        ("load_and_authorize_resource; skip_authorize_resource only: :index", [], ["role"]),
    ],
)
def test_an_action_has_the_guards_of_its_filters(rails, declarations, index, show):
    rows = rails("resources :posts, only: %i[index show]", declarations)

    assert guards(rows) == {"index": index, "show": show}


def test_a_filter_is_judged_by_its_code_and_not_by_its_name(rails):
    declarations = "before_action :require_login\ndef require_login = logger.info('in')"

    assert guards(rails("get 'a', to: 'posts#show'", declarations)) == {"show": []}


def test_a_filter_that_an_action_calls_stops_nothing(rails):
    cards = """
        class CardsController < ApplicationController
          before_action :turn_away_strangers, only: :show
          def show; end
          def destroy
            turn_away_strangers
            Card.find(params[:id]).destroy
          end
        end
    """
    found = guards(rails("resources :cards, only: %i[show destroy]", cards_controller=cards))

    assert (found["show"], "login" in found["destroy"]) == (["login"], False)


def test_an_inherited_action_has_the_filters_of_each_controller(rails):
    drafts = "class DraftsController < PostsController\n  open_to_all\nend\n"
    rows = rails(
        "get 'a', to: 'posts#show'\nget 'b', to: 'drafts#show'",
        "before_action :turn_away_strangers",
        drafts_controller=drafts,
    )

    assert {row.addresses: len(row.guards) for row in rows} == {("/a",): 1, ("/b",): 0}


def test_devise_guards_the_routes_in_its_block(rails):
    routes = """
        get 'a', to: 'posts#index'
        authenticate(:user) { get 'b', to: 'posts#show' }
        authenticate(:user, ->(user) { user.editor? }) { get 'c', to: 'posts#edit' }
    """

    assert guards(rails(routes)) == {"index": [], "show": ["login"], "edit": ["role"]}


def test_sinatra_has_namespaces_and_filters(table):
    application = """
        class Shop < Sinatra::Base
          before("/staff/*") { halt 401 unless session[:user_id] }
          get("/open") { "a" }
          namespace "/staff" do
            delete("/orders/:id") { |id| Order.find(id).destroy }
          end
        end
    """
    rows = table({"shop.rb": application})

    assert [(*row.methods, *row.addresses, [one.strength for one in row.guards]) for row in rows] == [
        ("GET", "/open", []),
        ("DELETE", "/staff/orders/:id", ["login"]),
    ]
    assert "deletes" in rows[1].effects
