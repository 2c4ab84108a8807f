"""Which server gets the code, and what else it gets."""

import json

import pytest

import probata
from probata.review.llm.keys import own_file
from probata.review.llm.providers import PROVIDERS

VARIABLES = {"anthropic": "ANTHROPIC", "openai": "OPENAI", "openai-responses": "OPENAI", "kimi": "MOONSHOT"}


@pytest.fixture(autouse=True)
def no_vendor_is_reached(monkeypatch, model):
    """A request that goes astray reaches a path of the scripted server, where the test can see it."""
    from probata.review.llm import providers

    for name, provider in providers._PREFIXES.items():
        monkeypatch.setitem(providers._PREFIXES, name, provider._replace(address=f"{model.url}/vendor"))


@pytest.fixture
def ambient(monkeypatch):
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: Bearer ambient")
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "ambient")


def reached_the_gateway(model):
    return bool(model.heard) and not any("/vendor" in heard.path for heard in model.heard)


def test_the_providers_variable_names_the_server(project, model, provider, key, monkeypatch):
    monkeypatch.setenv(f"{VARIABLES[provider]}_BASE_URL", f" {model.url}/ ")
    monkeypatch.setenv(f"{VARIABLES[provider]}_API_KEY", key)
    assert project.one_function().scan(base_url=None).complete
    assert reached_the_gateway(model)
    assert all(key in json.dumps(heard.headers) for heard in model.heard)


def test_the_option_wins_over_the_variable(project, model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/vendor/other")
    project.one_function().scan()
    assert reached_the_gateway(model)


def test_one_providers_gateway_is_not_anothers(project, model, key, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    project.one_function().scan(model="kimi:scripted", base_url=None, api_key=key)
    assert {"/vendor" in heard.path for heard in model.heard} == {True}


def test_a_variable_that_is_no_address_is_refused_without_being_repeated(project, model, key, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url.replace("://", f"://user:{key}@"))
    with pytest.raises(probata.UsageError, match="OPENAI_BASE_URL: that is not a server's address") as raised:
        project.one_function().scan(base_url=None, api_key=key)
    assert key not in str(raised.value)
    assert model.heard == []


def test_a_key_in_the_users_own_file_goes_to_the_gateway_beside_it(project, model, key):
    own_file().parent.mkdir(parents=True)
    own_file().write_text(f"OPENAI_API_KEY={key}\r\nOPENAI_BASE_URL={model.url}\r\n")
    project.one_function().scan(base_url=None)
    assert reached_the_gateway(model)


def test_a_gateways_key_in_the_current_folder_goes_nowhere_until_the_user_names_it(
    project, model, key, tmp_path
):
    (tmp_path / ".env").write_text(f"OPENAI_API_KEY={key}\nOPENAI_BASE_URL={model.url}\n")
    with pytest.raises(probata.UsageError, match="Set OPENAI_BASE_URL in the environment"):
        project.one_function().scan(base_url=None)
    assert model.heard == []
    project.scan()
    assert reached_the_gateway(model)


def test_a_file_in_the_current_folder_cannot_redirect_the_users_key(
    project, model, key, tmp_path, monkeypatch
):
    (tmp_path / ".env").write_text(f"OPENAI_BASE_URL={model.url}\n")
    monkeypatch.setenv(PROVIDERS["openai"].variables[0], key)
    project.one_function().scan(base_url=None)
    assert {"/vendor" in heard.path for heard in model.heard} == {True}


@pytest.mark.usefixtures("ambient")
def test_another_server_gets_no_header_from_the_environment(project, model, provider, key):
    assert project.one_function().scan(api_key=key).complete
    sent = [json.dumps(heard.headers) for heard in model.heard]
    assert {(key in headers, "ambient" in headers) for headers in sent} == {(True, False)}


@pytest.mark.usefixtures("ambient")
def test_openais_organisation_goes_to_openai_and_not_to_kimi(project, model, key, monkeypatch):
    monkeypatch.setenv("KIMI_API_KEY", f"{key}-kimi")
    project.shop().scan(base_url=None, api_key=key, verifier_model="kimi:scripted")
    assert {heard.headers.get("openai-organization") for heard in model.of("finder")} == {"ambient"}
    assert {"ambient" in json.dumps(heard.headers) for heard in model.of("verifier")} == {False}
