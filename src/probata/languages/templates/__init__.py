"""Reads page templates, without rendering them, for what they print and where in the page it lands."""
