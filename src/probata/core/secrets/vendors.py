"""The formats of the tokens that vendors issue."""

from typing import NamedTuple


class Format(NamedTuple):
    kind: str
    prefixes: str
    """Separated by spaces."""
    body: str
    """What follows a prefix, as a pattern for `linear`."""
    limited: bool = False
    """Such a token is often public by design, short-lived or for a sandbox."""


class Signature(NamedTuple):
    """A format whose fixed part stands inside the token."""

    kind: str
    marks: str
    """Separated by spaces."""
    before: str
    after: str


class Pair(NamedTuple):
    """The secret that is issued with an identifier, and has no format of its own but its length."""

    kind: str
    pattern: str


_ALNUM = "[A-Za-z0-9]"
_URL_SAFE = "[A-Za-z0-9_-]"
_BASE64 = "[A-Za-z0-9+/=]"
_UNPADDED = "[A-Za-z0-9+/]"
_HEX = "[0-9a-f]"
_UUID = f"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}"

FORMATS = (
    Format("age-key", "AGE-SECRET-KEY-1", "[0-9A-Z]{58}"),
    Format("alibaba-access-key", "LTAI", f"{_ALNUM}{{20}}"),
    Format("anthropic-key", "sk-ant-", f"[a-z]+[0-9]{{2}}-{_URL_SAFE}{{32,}}"),
    Format("atlassian-token", "ATATT3", "[A-Za-z0-9_=-]{100,}"),
    Format("atlassian-token", "ATCTT3", "[A-Za-z0-9_=-]{100,}"),
    Format("aws-access-key", "AKIA", "[A-Z0-9]{16}"),
    Format("aws-access-key", "ASIA", "[A-Z0-9]{16}", limited=True),
    Format("bedrock-key", "ABSK", "[A-Za-z0-9+/]{100,}={0,2}"),
    Format("bedrock-key", "bedrock-api-key-", "[A-Za-z0-9+/]{60,}={0,2}", limited=True),
    Format("bitbucket-password", "ATBB", f"{_ALNUM}{{32}}"),
    Format("buildkite-token", "bkua_", "[a-z0-9]{40,}"),
    Format("cerebras-key", "csk-", "[a-z0-9]{48}"),
    Format("circleci-token", "CCIPAT_ CCIPRJ_", f"{_ALNUM}{{20,30}}_{_HEX}{{40}}"),
    Format("cloudflare-token", "cfk_ cfut_ cfat_", f"{_ALNUM}{{48}}"),
    Format("contentful-token", "CFPAT-", f"{_URL_SAFE}{{43}}"),
    Format("databricks-token", "dapi", f"{_HEX}{{32}}(?:-[0-9])?"),
    Format("digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", f"{_HEX}{{64}}"),
    Format(
        "discord-webhook",
        "discord.com/api/webhooks/ discordapp.com/api/webhooks/",
        f"[0-9]+/{_URL_SAFE}{{60,}}",
    ),
    Format("docker-token", "dckr_pat_ dckr_oat_", f"{_URL_SAFE}{{27,}}"),
    Format(
        "doppler-token",
        "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.",
        f"(?:[a-z0-9_-]+\\.)?{_ALNUM}{{40,}}",
    ),
    Format("elevenlabs-key", "sk_", f"{_HEX}{{48}}"),
    Format("figma-token", "figd_", f"{_URL_SAFE}{{40,}}"),
    Format("fly-token", "fo1_", f"{_URL_SAFE}{{43}}"),
    Format("github-token", "github_pat_", "[A-Za-z0-9_]{60,}"),
    Format("github-token", "ghp_ gho_ ghu_ ghr_", f"{_ALNUM}{{36,}}"),
    Format(
        "github-token", "ghs_", f"[0-9]+_{_URL_SAFE}{{10,}}(?:\\.{_URL_SAFE}{{10,}}){{2}}|{_ALNUM}{{36,}}"
    ),
    Format(
        "gitlab-token",
        "glpat- gldt- glrt- glrtr- glptt- gloas- glcbt- "
        "glft- glimt- glagent- glwt- glsoat- glffct- GR1348941",
        f"{_URL_SAFE}{{20,}}(?:\\.[a-z0-9]+)*",
    ),
    Format("google-api-key", "AIza", f"{_URL_SAFE}{{35}}", limited=True),
    Format("google-auth-key", "AQ.", f"{_URL_SAFE}{{50,}}"),
    Format("google-oauth-secret", "GOCSPX-", f"{_URL_SAFE}{{28}}"),
    Format("google-oauth-token", "ya29.", "[A-Za-z0-9_.-]{50,}", limited=True),
    Format("google-refresh-token", "1//0", f"{_URL_SAFE}{{40,}}"),
    Format("grafana-token", "glsa_", f"{_ALNUM}{{32}}_{_HEX}{{8}}"),
    Format("grafana-token", "glc_", f"{_BASE64}{{50,}}"),
    Format("groq-key", "gsk_", f"{_ALNUM}{{52}}"),
    Format("heroku-token", "HRKU-", f"{_URL_SAFE}{{60}}|{_UUID}"),
    Format("huggingface-token", "hf_", f"{_ALNUM}{{34,40}}"),
    Format("huggingface-token", "api_org_", f"{_ALNUM}{{34}}"),
    Format("jfrog-token", "AKCp cmVmdGtu", f"{_ALNUM}{{56,}}"),
    Format("jwt", "eyJ", f"{_URL_SAFE}{{10,}}\\.eyJ{_URL_SAFE}{{6,}}\\.{_URL_SAFE}{{20,}}", limited=True),
    Format("langfuse-key", "sk-lf-", _UUID),
    Format("langsmith-key", "lsv2_pt_ lsv2_sk_", f"{_HEX}{{32}}_{_HEX}{{10}}"),
    Format("linear-key", "lin_api_", f"{_ALNUM}{{40}}"),
    Format("netlify-token", "nfp_", f"{_ALNUM}{{36}}"),
    Format("newrelic-key", "NRAK-", "[A-Z0-9]{27}"),
    Format("notion-token", "ntn_", f"{_ALNUM}{{40,}}"),
    Format("npm-token", "npm_", f"{_ALNUM}{{36}}"),
    Format("nuget-key", "oy2", "[a-z0-9]{43}"),
    Format("nvidia-key", "nvapi-", f"{_URL_SAFE}{{60,}}"),
    Format("onepassword-token", "ops_eyJ", "[A-Za-z0-9+/_-]{200,}={0,2}"),
    Format("openai-key", "sk-", f"{_ALNUM}{{48}}"),
    Format("openai-key", "sk-proj- sk-svcacct- sk-admin- sk-None-", f"{_URL_SAFE}{{40,}}"),
    Format("openrouter-key", "sk-or-v1-", f"{_HEX}{{64}}"),
    Format("perplexity-key", "pplx-", f"{_ALNUM}{{48}}"),
    Format("pinecone-key", "pcsk_", f"{_ALNUM}{{5,7}}_{_ALNUM}{{60,}}"),
    Format("planetscale-token", "pscale_tkn_ pscale_pw_ pscale_oauth_", f"{_URL_SAFE}{{38,}}"),
    Format("posthog-key", "phx_", f"{_ALNUM}{{43,}}"),
    Format("postman-key", "PMAK-", f"{_HEX}{{24}}-{_HEX}{{34}}"),
    Format("pulumi-token", "pul-", f"{_HEX}{{40}}"),
    Format("pypi-token", "pypi-AgE", f"{_URL_SAFE}{{50,}}"),
    Format("replicate-token", "r8_", f"{_ALNUM}{{37}}"),
    Format("rubygems-key", "rubygems_", f"{_HEX}{{48}}"),
    Format("sendgrid-key", "SG.", f"{_URL_SAFE}{{22}}\\.{_URL_SAFE}{{43}}"),
    Format("sentry-token", "sntrys_ sntryu_", "[A-Za-z0-9+/=_]{60,}"),
    Format("shopify-token", "shpat_ shpca_ shppa_ shpss_", f"{_HEX}{{32}}"),
    Format(
        "slack-token",
        "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe.xoxb- xoxe.xoxp- xapp-",
        "[0-9]+-[A-Za-z0-9-]{20,}",
    ),
    Format(
        "slack-trigger",
        "hooks.slack.com/triggers/ hooks.slack.com/workflows/",
        f"[A-Z0-9]+(?:/[A-Z0-9]+){{1,2}}/{_ALNUM}{{24,}}",
    ),
    Format("slack-webhook", "hooks.slack.com/services/", f"T[A-Z0-9]+/B[A-Z0-9]+/{_ALNUM}{{24,}}"),
    Format("sonar-token", "sqp_ squ_ sqa_", f"{_HEX}{{40}}"),
    Format("sourcegraph-token", "sgp_", f"(?:{_HEX}{{16}}_|local_)?{_HEX}{{40}}"),
    Format("square-token", "sq0atp- sq0csp-", f"{_URL_SAFE}{{22,}}"),
    Format("stripe-key", "sk_live_ rk_live_", f"{_ALNUM}{{20,}}"),
    Format("stripe-key", "sk_test_ rk_test_", f"{_ALNUM}{{20,}}", limited=True),
    Format("stripe-webhook-secret", "whsec_", f"{_BASE64}{{32,}}"),
    Format("supabase-key", "sb_secret_", f"{_URL_SAFE}{{31}}"),
    Format("supabase-token", "sbp_ sbp_v0_ sbp_oauth_", f"{_HEX}{{40}}"),
    Format("tailscale-key", "tskey-", f"[a-z]+-{_ALNUM}+-{_ALNUM}{{20,}}"),
    Format("tavily-key", "tvly- tvly-dev- tvly-prod-", f"{_ALNUM}{{32,}}"),
    Format("telegram-token", "api.telegram.org/bot", f"[0-9]{{6,}}:{_URL_SAFE}{{35}}"),
    Format("tencent-access-key", "AKID", f"{_ALNUM}{{32}}"),
    Format("together-key", "tgp_v1_", f"{_URL_SAFE}{{43}}"),
    Format("vault-token", "hvs. hvb.", f"{_URL_SAFE}{{24,}}"),
    Format("vercel-token", "vcp_ vci_ vca_ vcr_ vck_", f"{_ALNUM}{{40,}}"),
    Format("wandb-key", "wandb_v1_", f"{_ALNUM}{{27}}_{_ALNUM}{{49}}"),
    Format("xai-key", "xai- xai-token-", f"{_ALNUM}{{80}}"),
)

SIGNATURES = (
    Signature("azure-client-secret", "7Q~ 8Q~", "[A-Za-z0-9_~.-]{3}", "[A-Za-z0-9_~.-]{31,34}"),
    Signature("azure-key", "JQQJ9", f"{_ALNUM}{{52}}", f"{_ALNUM}{{27}}(?:{_ALNUM}{{2}}==)?"),
    Signature("azure-key", "+ASt ACDb +ABa +AMC APIM", f"{_UNPADDED}{{76}}", f"{_UNPADDED}{{6}}=="),
    Signature("azure-key", "+ASb +AEh +ARm AIoT AzCa AZEG", f"{_UNPADDED}{{33}}", f"{_UNPADDED}{{6}}="),
    Signature("azure-key", "+ACR AzSe", f"{_UNPADDED}{{42}}", f"{_UNPADDED}{{6}}"),
    Signature("azure-key", "AzFu", f"{_URL_SAFE}{{44}}", f"{_URL_SAFE}{{6}}=="),
    Signature("telegram-token", ":AA", "[0-9]{8,10}", f"{_URL_SAFE}{{33}}"),
    Signature("terraform-token", ".atlasv1.", f"{_ALNUM}{{14}}", f"{_URL_SAFE}{{60,200}}"),
)

PAIRS = {
    "alibaba-access-key": Pair("alibaba-secret-key", f"{_ALNUM}{{30}}"),
    "aws-access-key": Pair("aws-secret-key", f"{_UNPADDED}{{40}}"),
    "tencent-access-key": Pair("tencent-secret-key", f"{_ALNUM}{{32}}"),
}
"""By the kind of the identifier."""
