"""Applies the catalog's models of libraries: their sources, sinks, sanitizers and operations."""
