"""Keeps summaries from one audit to the next, each under the digests of its code and of what it used."""
