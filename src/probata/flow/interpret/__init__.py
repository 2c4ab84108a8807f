"""Runs one function's IR on abstract values, and applies the summaries of those that it calls."""
