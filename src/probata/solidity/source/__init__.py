"""Reads a contract's source into what each of its entry points does."""
