"""OSV's advisories: the offline snapshot, and which versions of a package they affect."""
