"""Claude on Amazon Bedrock, with a Bedrock key or the credentials that the AWS SDK finds."""

import anthropic
from botocore.exceptions import BotoCoreError, ClientError

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.review.llm.adapters.anthropic import CloudMessages, cloud_options
from probata.review.llm.providers import Endpoint


class Bedrock(CloudMessages):
    # The last is the SDK's own, for a chain that ends with nothing.
    _sign_in_errors = (BotoCoreError, ClientError, RuntimeError)

    def _connect(self, endpoint: Endpoint, key: str) -> anthropic.AnthropicBedrock:
        try:
            return anthropic.AnthropicBedrock(api_key=key or None, **cloud_options(endpoint))
        except (ValueError, BotoCoreError):
            raise UsageError(
                say("Amazon Bedrock needs a region. Set AWS_REGION, or an AWS_PROFILE that has one.")
            ) from None
