"""Where sample chapters and cover pictures are kept."""

import os

from bookshop import text

SAMPLES = "/srv/bookshop/samples"
COVERS = "/srv/bookshop/covers"


def sample_path(name):
    return os.path.join(SAMPLES, sample_file(name))


def cover_path(name):
    return os.path.join(COVERS, cover_file(name))


def sample_file(name):
    return text.document_name(name.lower())


def cover_file(name):
    return text.picture_name(name.lower())
