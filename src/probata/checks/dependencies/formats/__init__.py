"""A reader for each kind of manifest and lock file."""
