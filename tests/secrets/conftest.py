import base64
import random
import string
import textwrap

import pytest


@pytest.fixture
def draw():
    """Makes up random text, so that no file of the project holds anything in a vendor's format."""
    chance = random.Random(7)

    def drawn(length, alphabet=string.ascii_letters + string.digits):
        return "".join(chance.choices(alphabet, k=length))

    return drawn


@pytest.fixture
def pem():
    """The lines of a private key whose body is random bytes."""
    body = textwrap.wrap(base64.b64encode(random.Random(7).randbytes(608)).decode(), 64)
    return [f"-----{'BEGIN'} RSA PRIVATE KEY-----", *body, "-----END RSA PRIVATE KEY-----"]
