"""Carries the flows that views hand to templates on to where the templates print them."""
