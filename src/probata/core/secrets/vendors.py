"""The formats of the tokens that vendors issue."""

from typing import NamedTuple


class Format(NamedTuple):
    kind: str
    prefixes: str
    """Separated by spaces."""
    body: str
    """What follows a prefix, in RE2's syntax."""
    limited: bool = False
    """Such a token is often public by design, short-lived or for a sandbox."""


_ALNUM = "[A-Za-z0-9]"
_URL_SAFE = "[A-Za-z0-9_-]"
_BASE64 = "[A-Za-z0-9+/=]"
_HEX = "[0-9a-f]"

FORMATS = (
    Format("age-key", "AGE-SECRET-KEY-1", "[0-9A-Z]{58}"),
    Format("anthropic-key", "sk-ant-", f"[a-z]+[0-9]{{2}}-{_URL_SAFE}{{32,}}"),
    Format("atlassian-token", "ATATT3", "[A-Za-z0-9_=-]{100,}"),
    Format("aws-access-key", "AKIA", "[A-Z0-9]{16}"),
    Format("aws-access-key", "ASIA", "[A-Z0-9]{16}", limited=True),
    Format("databricks-token", "dapi", f"{_HEX}{{32}}(?:-[0-9])?"),
    Format("digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", f"{_HEX}{{64}}"),
    Format(
        "discord-webhook",
        "discord.com/api/webhooks/ discordapp.com/api/webhooks/",
        f"[0-9]+/{_URL_SAFE}{{60,}}",
    ),
    Format("docker-token", "dckr_pat_ dckr_oat_", f"{_URL_SAFE}{{27,}}"),
    Format("doppler-token", "dp.pt. dp.st. dp.sa.", f"(?:[a-z0-9_-]+\\.)?{_ALNUM}{{40,}}"),
    Format("github-token", "ghp_ gho_ ghu_ ghs_ ghr_", f"{_ALNUM}{{36,}}"),
    Format("github-token", "github_pat_", "[A-Za-z0-9_]{60,}"),
    Format("gitlab-token", "glpat- gldt- glrt- glptt-", f"{_URL_SAFE}{{20,}}(?:\\.[a-z0-9]+)*"),
    Format("google-api-key", "AIza", f"{_URL_SAFE}{{35}}", limited=True),
    Format("google-oauth-secret", "GOCSPX-", f"{_URL_SAFE}{{28}}"),
    Format("google-oauth-token", "ya29.", "[A-Za-z0-9_.-]{50,}", limited=True),
    Format("grafana-token", "glsa_", f"{_ALNUM}{{32}}_{_HEX}{{8}}"),
    Format("grafana-token", "glc_", f"{_BASE64}{{50,}}"),
    Format("groq-key", "gsk_", f"{_ALNUM}{{52}}"),
    Format("huggingface-token", "hf_", f"{_ALNUM}{{34,40}}"),
    Format("jwt", "eyJ", f"{_URL_SAFE}{{10,}}\\.eyJ{_URL_SAFE}{{6,}}\\.{_URL_SAFE}{{20,}}", limited=True),
    Format("linear-key", "lin_api_", f"{_ALNUM}{{40}}"),
    Format("newrelic-key", "NRAK-", "[A-Z0-9]{27}"),
    Format("notion-token", "ntn_", f"{_ALNUM}{{40,}}"),
    Format("npm-token", "npm_", f"{_ALNUM}{{36}}"),
    Format("openai-key", "sk-proj- sk-svcacct- sk-admin-", f"{_URL_SAFE}{{40,}}"),
    Format("openai-key", "sk-", f"{_ALNUM}{{48}}"),
    Format("openrouter-key", "sk-or-v1-", f"{_HEX}{{64}}"),
    Format("postman-key", "PMAK-", f"{_HEX}{{24}}-{_HEX}{{34}}"),
    Format("pulumi-token", "pul-", f"{_HEX}{{40}}"),
    Format("pypi-token", "pypi-AgE", f"{_URL_SAFE}{{50,}}"),
    Format("rubygems-key", "rubygems_", f"{_HEX}{{48}}"),
    Format("sendgrid-key", "SG.", f"{_URL_SAFE}{{22}}\\.{_URL_SAFE}{{43}}"),
    Format("sentry-token", "sntrys_ sntryu_", "[A-Za-z0-9+/=_]{60,}"),
    Format("shopify-token", "shpat_ shpca_ shppa_ shpss_", f"{_HEX}{{32}}"),
    Format("slack-token", "xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", "[0-9]+-[A-Za-z0-9-]{20,}"),
    Format("slack-webhook", "hooks.slack.com/services/", f"T[A-Z0-9]+/B[A-Z0-9]+/{_ALNUM}{{24,}}"),
    Format("square-token", "sq0atp- sq0csp-", f"{_URL_SAFE}{{22,}}"),
    Format("stripe-key", "sk_live_ rk_live_", f"{_ALNUM}{{20,}}"),
    Format("stripe-key", "sk_test_ rk_test_", f"{_ALNUM}{{20,}}", limited=True),
    Format("stripe-webhook-secret", "whsec_", f"{_BASE64}{{32,}}"),
    Format("supabase-token", "sbp_", f"{_HEX}{{40}}"),
    Format("tailscale-key", "tskey-", f"[a-z]+-{_ALNUM}+-{_ALNUM}{{20,}}"),
    Format("telegram-token", "api.telegram.org/bot", f"[0-9]{{6,}}:{_URL_SAFE}{{35}}"),
    Format("vault-token", "hvs. hvb.", f"{_URL_SAFE}{{24,}}"),
)
