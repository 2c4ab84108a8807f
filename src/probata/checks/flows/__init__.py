"""The checks that read the flow engine's results for one language."""
