"""Claude on Vertex AI, with an access token or Google's Application Default Credentials."""

import os

import anthropic
from google.auth.exceptions import GoogleAuthError

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.review.llm.adapters.anthropic import CloudMessages, cloud_options
from probata.review.llm.providers import Endpoint


class Vertex(CloudMessages):
    _sign_in_errors = (GoogleAuthError,)

    def _connect(self, endpoint: Endpoint, key: str) -> anthropic.AnthropicVertex:
        region, project = os.environ.get("CLOUD_ML_REGION"), os.environ.get("ANTHROPIC_VERTEX_PROJECT_ID")
        if not (region and project):
            raise UsageError(
                say(
                    "Vertex AI needs a region and a project. "
                    "Set CLOUD_ML_REGION and ANTHROPIC_VERTEX_PROJECT_ID."
                )
            )
        return anthropic.AnthropicVertex(
            region=region, project_id=project, access_token=key or None, **cloud_options(endpoint)
        )
