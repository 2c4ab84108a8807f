"""Tidies what people type."""

import os


def squeeze(words):
    return " ".join(words.split())


def document_name(name):
    return shorten(name.strip())


def picture_name(name):
    return unify(name.strip())


def shorten(name):
    return os.path.basename(name)


def unify(name):
    return name.replace("\\", "/")
