import os

from .names import cover_name, poster_name

MEDIA = "/srv/gallery"


def cover_path(name):
    return os.path.join(MEDIA, "covers", cover_name(name))


def poster_path(name):
    return os.path.join(MEDIA, "posters", poster_name(name))
