"""Vendors' tokens and private keys, which are known by their format alone."""

import base64
import json
import string

import pytest

from probata.core.secrets import Standing, detect
from probata.core.secrets.vendors import FORMATS

HEX = "0123456789abcdef"
CAPITALS = string.ascii_uppercase + "234567"
LOWER = string.ascii_lowercase + string.digits
LENGTHS = {
    "alibaba-access-key": 20,
    "bedrock-key": 128,
    "bitbucket-password": 32,
    "cloudflare-token": 48,
    "contentful-token": 43,
    "fly-token": 43,
    "heroku-token": 60,
    "netlify-token": 36,
    "onepassword-token": 600,
    "perplexity-key": 48,
    "replicate-token": 37,
    "tencent-access-key": 32,
    "together-key": 43,
    "xai-key": 80,
}
BODIES = {kind: lambda draw, length=length: draw(length) for kind, length in LENGTHS.items()} | {
    "buildkite-token": lambda draw: draw(40, HEX),
    "cerebras-key": lambda draw: draw(48, LOWER),
    "circleci-token": lambda draw: f"{draw(22)}_{draw(40, HEX)}",
    "elevenlabs-key": lambda draw: draw(48, HEX),
    "langfuse-key": lambda draw: "-".join(draw(length, HEX) for length in (8, 4, 4, 4, 12)),
    "langsmith-key": lambda draw: f"{draw(32, HEX)}_{draw(10, HEX)}",
    "nuget-key": lambda draw: draw(43, LOWER),
    "pinecone-key": lambda draw: f"{draw(6)}_{draw(63)}",
    "slack-trigger": lambda draw: f"T{draw(8, CAPITALS)}/{draw(13, string.digits)}/{draw(32, HEX)}",
    "sonar-token": lambda draw: draw(40, HEX),
    "sourcegraph-token": lambda draw: f"{draw(16, HEX)}_{draw(40, HEX)}",
    "supabase-key": lambda draw: f"{draw(22)}_{draw(8)}",
    "wandb-key": lambda draw: f"{draw(27)}_{draw(49)}",
    "age-key": lambda draw: draw(58, CAPITALS),
    "anthropic-key": lambda draw: f"api03-{draw(95)}",
    "atlassian-token": lambda draw: draw(180),
    "aws-access-key": lambda draw: draw(16, CAPITALS),
    "databricks-token": lambda draw: draw(32, HEX),
    "digitalocean-token": lambda draw: draw(64, HEX),
    "discord-webhook": lambda draw: f"{draw(18, string.digits)}/{draw(68)}",
    "github-token": lambda draw: draw(82),
    "google-api-key": lambda draw: draw(35),
    "google-oauth-secret": lambda draw: draw(28),
    "grafana-token": lambda draw: f"{draw(32)}_{draw(8, HEX)}",
    "groq-key": lambda draw: draw(52),
    "huggingface-token": lambda draw: draw(34, string.ascii_letters),
    "jwt": lambda draw: f"{draw(30)}.eyJ{draw(40)}.{draw(43)}",
    "linear-key": lambda draw: draw(40),
    "newrelic-key": lambda draw: draw(27, CAPITALS),
    "npm-token": lambda draw: draw(36),
    "openai-key": lambda draw: draw(48),
    "openrouter-key": lambda draw: draw(64, HEX),
    "postman-key": lambda draw: f"{draw(24, HEX)}-{draw(34, HEX)}",
    "pulumi-token": lambda draw: draw(40, HEX),
    "rubygems-key": lambda draw: draw(48, HEX),
    "sendgrid-key": lambda draw: f"{draw(22)}.{draw(43)}",
    "shopify-token": lambda draw: draw(32, HEX),
    "slack-token": lambda draw: f"{draw(12, string.digits)}-{draw(12, string.digits)}-{draw(24)}",
    "slack-webhook": lambda draw: f"T{draw(8, CAPITALS)}/B{draw(8, CAPITALS)}/{draw(24)}",
    "supabase-token": lambda draw: draw(40, HEX),
    "tailscale-key": lambda draw: f"auth-{draw(12)}-{draw(32)}",
    "telegram-token": lambda draw: f"{draw(10, string.digits)}:{draw(35)}",
}
PREFIXES = [(form, prefix) for form in FORMATS for prefix in form.prefixes.split()]


def found(text):
    return [(text[secret.start : secret.end], secret.kind, secret.standing) for secret in detect(text)]


@pytest.mark.parametrize(("form", "prefix"), PREFIXES, ids=[prefix for _, prefix in PREFIXES])
def test_a_token_is_found_with_no_name_beside_it(form, prefix, draw):
    token = prefix + (BODIES[form.kind](draw) if form.kind in BODIES and prefix != "glc_" else draw(64))
    standing = Standing.LIMITED if form.limited else Standing.REAL
    assert found(f"İ é use {token}, then") == [(token, form.kind, standing)]


@pytest.mark.parametrize(
    ("kind", "before", "mark", "after", "padding"),
    [
        ("azure-client-secret", 3, "8Q~", 34, ""),
        ("azure-key", 52, "JQQJ99", 26, ""),
        ("azure-key", 76, "+ASt", 6, "=="),
        ("azure-key", 33, "+ASb", 6, "="),
        ("azure-key", 42, "+ACR", 6, ""),
        ("azure-key", 44, "AzFu", 6, "=="),
        ("terraform-token", 14, ".atlasv1.", 67, ""),
    ],
)
def test_a_token_is_found_by_a_mark_inside_it(kind, before, mark, after, padding, draw):
    token = f"{draw(before)}{mark}{draw(after)}{padding}"
    assert found(f"use({token})") == [(token, kind, Standing.REAL)]
    assert found(f"use({draw(100)}{token})") == []


def test_a_token_that_holds_other_formats_is_found_whole(draw):
    installation = f"ghs_{draw(7, string.digits)}_eyJ{draw(33)}.eyJ{draw(380)}.{draw(86)}"
    bot = f"{draw(10, string.digits)}:AA{draw(33)}"
    assert found(f"{installation} {bot}") == [
        (installation, "github-token", Standing.REAL),
        (bot, "telegram-token", Standing.REAL),
    ]


@pytest.mark.parametrize(("role", "standing"), [("anon", Standing.LIMITED), ("service_role", Standing.REAL)])
def test_a_jwt_for_a_service_role_is_not_taken_for_a_public_one(role, standing, draw):
    claims = base64.urlsafe_b64encode(json.dumps({"ref": draw(20), "role": role}).encode()).decode()
    assert found(f"eyJ{draw(33)}.{claims.rstrip('=')}.{draw(43)}")[0][2] is standing


@pytest.mark.parametrize(
    "text",
    [
        'new BasicAWSCredentials("{id}", "{key}")',
        "Access key ID,Secret access key\r\n{id},{key}\r\n",
        "{id}:{key}",
        "first = '{key}'\nsecond = '{id}'",
        "commit {commit}\nsession(\n    '{id}',\n    '{key}',\n)",
    ],
)
def test_the_secret_half_of_a_pair_is_found_beside_its_identifier(text, draw):
    key = f"{draw(13)}/{draw(7)}+{draw(18)}"
    secrets = found(text.format(id=f"AKIA{draw(16, CAPITALS)}", key=key, commit=draw(40, HEX)))
    assert [one for one in secrets if one[1] != "aws-access-key"] == [(key, "aws-secret-key", Standing.REAL)]


def test_each_row_of_a_table_of_pairs_has_its_own_secret(draw):
    keys = [draw(40) for _ in range(3)]
    secrets = found("".join(f"{key},ci,AKIA{draw(16, CAPITALS)}\n" for key in keys))
    assert [text for text, kind, _ in secrets if kind == "aws-secret-key"] == keys


def test_a_prefix_inside_other_text_is_no_token(draw):
    assert found(f"{draw(30)}AKIA{draw(16, CAPITALS)} task-{draw(48)} AKIA{draw(17, CAPITALS)}") == []


@pytest.mark.parametrize(
    ("prefix", "body"), [("AKIA", "Q7RKT2MZXEXAMPLE"), ("ghp_", "x" * 36), ("ghp_", "0" * 36)]
)
def test_a_token_made_of_filler_is_overruled(prefix, body, audited):
    report = audited({"app.py": f'token = "{prefix}{body}"\n'})
    assert report.findings == ()
    assert [(finding.rule, finding.refutation.line) for finding in report.refuted] == [("service-token", 1)]


@pytest.mark.parametrize(
    "write",
    [
        "\n".join,
        lambda lines: json.dumps({"private_key": "\n".join(lines)}),
        lambda lines: "key: |\n" + "".join(f"  {line}\n" for line in lines),
        lambda lines: " +\n".join(f'    "{line}\\n"' for line in lines),
        lambda lines: "\n".join(f'key.append("{line}");' for line in lines),
        lambda lines: "\n".join(lines[:-1]),
        lambda lines: base64.b64encode("\n".join(lines).encode()).decode(),
    ],
)
def test_a_private_key_is_found_however_it_is_written(write, pem):
    ((text, kind, standing),) = found(write(pem))
    assert (kind, standing) == ("private-key", Standing.REAL)
    assert len(text) > len("".join(pem[:-1]))


def test_a_keys_header_with_no_body_is_quiet(pem):
    assert found(f'if text.startswith("{pem[0]}") and text.endswith("{pem[-1]}"): ...') == []


def test_a_public_key_is_quiet(pem):
    assert found("\n".join(pem).replace("PRIVATE", "PUBLIC")) == []


def test_a_key_that_is_cut_short_is_an_example(pem):
    assert found(f"{pem[0]}\n{pem[1]}\n...\n{pem[-1]}")[0][2] is Standing.EXAMPLE


def test_a_key_that_repeats_a_few_characters_is_not_real(pem):
    assert found(f"{pem[0]}\n{'n0tr34l' * 30}\n{pem[-1]}")[0][2] is Standing.EXAMPLE


def test_an_encrypted_key_needs_its_passphrase(pem):
    assert found("\n".join(pem).replace("RSA", "ENCRYPTED"))[0][2] is Standing.ENCRYPTED
