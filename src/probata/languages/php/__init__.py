"""The front end for PHP."""
