"""Runs an audit as a step of GitHub Actions, and publishes its report there."""
