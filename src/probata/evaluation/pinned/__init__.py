"""The corpora of real applications, whose cases are commits that are read straight from git."""
