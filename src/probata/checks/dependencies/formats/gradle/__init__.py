"""Gradle's build scripts, version catalogs and lock files."""
