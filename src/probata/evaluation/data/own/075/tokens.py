import random
import string

ALPHABET = string.ascii_letters + string.digits


class PasswordReset:
    def __init__(self):
        self.generator = random.Random()

    def token(self):
        return "".join(self.generator.choice(ALPHABET) for _ in range(32))


class Invitation:
    def __init__(self):
        self.generator = random.SystemRandom()

    def token(self):
        return "".join(self.generator.choice(ALPHABET) for _ in range(32))
