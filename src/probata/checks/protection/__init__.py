"""Finds what protects each route, and what a change takes away from that."""
