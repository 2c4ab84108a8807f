"""The words for what several finders look for."""

from probata.checks.reading.words import Vocabulary

PASSWORD = r"(pass ?word|passwd|pwd?)"
RECOVERY = Vocabulary(rf"forgot\w*|(reset|recover\w*) {PASSWORD}|{PASSWORD} (reset|recovery)|request reset")
