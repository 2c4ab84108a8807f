"""The records and limits that every other package shares."""
