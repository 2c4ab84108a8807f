"""The Model Context Protocol server, through which a coding agent audits its own work."""
