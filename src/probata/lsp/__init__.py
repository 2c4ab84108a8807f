"""The language server: findings as an editor's diagnostics."""
