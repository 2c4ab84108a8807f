"""Azure OpenAI, Bedrock and Vertex, through their real SDKs and chains of credentials."""

import json
import os
import sys

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

import probata
from probata.reports import render_json
from probata.review.llm.providers import CLOUDS

pytestmark = pytest.mark.usefixtures("clouds")

PATHS = {
    "azure": "/openai/v1/responses",
    "bedrock": "/model/scripted/invoke-with-response-stream",
    "vertex": "/projects/shop/locations/europe-west1/publishers/anthropic/models/scripted:streamRawPredict",
}


@pytest.fixture(params=CLOUDS)
def cloud(request, clouds, project, model, monkeypatch):
    project.options = {"model": f"{request.param}:scripted"}
    monkeypatch.setenv(CLOUDS[request.param].address_variables[0], model.url)
    return request.param


@pytest.fixture
def signed_in(cloud, model, monkeypatch, tmp_path):
    """As each cloud's users are: by `az login`, a session's keys, or a service account's file."""
    if cloud == "azure":
        if sys.platform == "win32":
            pytest.skip("The stand-in for az is a shell script.")
        answer = json.dumps({"accessToken": model.token, "expires_on": 2**32})
        (tmp_path / "az").write_text(f"#!/bin/sh\necho '{answer}'\n")
        (tmp_path / "az").chmod(0o700)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        monkeypatch.setenv("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential")
    elif cloud == "bedrock":
        # The SDK keeps the credentials that it has found for a region.
        monkeypatch.setenv("AWS_REGION", "eu-north-1")
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", "made-up")
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "made-up")
        monkeypatch.setenv("AWS_SESSION_TOKEN", model.token)
    else:
        private = rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        account = {"type": "service_account", "project_id": "shop", "client_email": "audit@example.com"}
        account |= {"private_key": private.decode(), "token_uri": f"{model.url}/token"}
        (tmp_path / "account.json").write_text(json.dumps(account))


def test_a_whole_audit_runs_with_a_key_and_replays_without(project, model, cloud, key, monkeypatch):
    monkeypatch.setenv(CLOUDS[cloud].variables[0], key)
    model.claims("checkout", project.price_claim)
    report = project.shop().scan()
    assert (report.complete, report.summary) == (True, "Mend `shop.py:14` first.")
    assert project.finding(report, "policy-client-sets-terms").status == "CONFIRMED"
    assert {(heard.path, heard.headers["authorization"]) for heard in model.heard} == {
        (PATHS[cloud], f"Bearer {key}")
    }
    monkeypatch.delenv(CLOUDS[cloud].variables[0])
    assert render_json(project.scan(replay=True)) == render_json(report)


@pytest.mark.usefixtures("signed_in")
def test_without_a_key_the_users_sign_in_serves(project, model, cloud, monkeypatch):
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: Bearer ambient")
        monkeypatch.setenv(f"{vendor}_API_KEY", "ambient")
    monkeypatch.setenv("OPENAI_ORG_ID", "ambient")
    assert project.one_function().scan().complete
    assert model.of("finder")
    for headers in (heard.headers for heard in model.heard):
        assert "ambient" not in json.dumps(headers)
        if cloud == "bedrock":
            assert "/eu-north-1/bedrock/aws4_request" in headers["authorization"]
            signed = headers["authorization"].partition("SignedHeaders=")[2].partition(",")[0]
            assert set(signed.split(";")) <= headers.keys()
        else:
            assert headers["authorization"] == f"Bearer {model.token}"


@pytest.mark.usefixtures("signed_in")
def test_a_sign_in_is_not_sent_to_the_server_of_every_role(project, model, cloud):
    with pytest.raises(probata.UsageError, match=CLOUDS[cloud].address_variables[0]):
        project.one_function().scan(base_url=f"{model.url}/other")
    assert model.heard == []


@pytest.mark.usefixtures("signed_in")
def test_a_refusal_is_given_in_the_clouds_words_without_the_token(project, model):
    model.probe = lambda _: model.Say(status=403, text=f"No role allows {model.token} this.")
    with pytest.raises(probata.UsageError, match=r"gave no access to scripted: .*No role allows") as raised:
        project.one_function().scan()
    assert model.token not in str(raised.value)


def test_someone_who_is_not_signed_in_is_told_before_the_analysis(project, model, cloud):
    stages = []
    with pytest.raises(probata.UsageError, match=f"Sign in .* or set {CLOUDS[cloud].variables[0]}"):
        project.one_function().scan(on_progress=stages.append)
    assert (model.heard, stages) == ([], [])


def test_an_unknown_model_is_refused_at_start_up(project, model, cloud, key):
    model.probe = lambda _: model.Say(status=404, text="No such deployment.")
    with pytest.raises(probata.UsageError, match=r"does not serve scripted: .*No such deployment"):
        project.one_function().scan(api_key=key)


def test_a_redirect_is_not_followed(project, model, cloud, key):
    model.finder = lambda _: model.Say(status=307, headers={"Location": f"{model.url}/elsewhere/messages"})
    assert not project.one_function().scan(api_key=key).complete
    assert {heard.path for heard in model.heard} == {PATHS[cloud]}


def test_a_missing_setting_is_named(project, cloud, key, monkeypatch):
    name = {"azure": "AZURE_OPENAI_ENDPOINT", "bedrock": "AWS_REGION", "vertex": "CLOUD_ML_REGION"}[cloud]
    monkeypatch.delenv(name)
    with pytest.raises(probata.UsageError, match=f"Set {name}"):
        project.one_function().scan(api_key=key)


def test_a_missing_extra_is_named(project, cloud, key, monkeypatch):
    monkeypatch.delitem(sys.modules, f"probata.review.llm.adapters.{cloud}", raising=False)
    for library in ("azure.identity", "botocore.exceptions", "google.auth.exceptions"):
        monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(probata.UsageError, match=rf"pip install '\.\[{cloud}\]'"):
        project.one_function().scan(api_key=key)


@pytest.mark.parametrize("path", ["/", "/openai", "/openai/v1/"])
def test_azure_takes_its_address_in_any_usual_form(project, model, key, path):
    assert (
        project.one_function().scan(model="azure:scripted", base_url=model.url + path, api_key=key).complete
    )
    assert {heard.path for heard in model.heard} == {PATHS["azure"]}


@pytest.mark.parametrize(
    "name",
    [
        "azure:gpt-4.1",
        "bedrock:eu.anthropic.claude-sonnet-4-5-20250929-v1:0",
        "vertex:claude-sonnet-4-5@20250929",
    ],
)
def test_a_clouds_own_name_for_a_model_has_its_price(project, name):
    assert project.one_function().scan(model=name, base_url=None, dry_run=True).usage[0].cost > 0
