"""GitHub links as targets: a repository, a folder or file in one, or a pull request.

Only `address` is loaded until a link is met.
"""
