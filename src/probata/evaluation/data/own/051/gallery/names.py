import os


def _forward(name):
    return name.replace("\\", "/")


def _leaf(name):
    return os.path.basename(_forward(name))


def _cover_stem(name):
    return _forward(name).strip()


def _poster_stem(name):
    return _leaf(name).strip()


def cover_name(name):
    return _cover_stem(name).lower()


def poster_name(name):
    return _poster_stem(name).lower()
