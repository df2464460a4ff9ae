"""The language server: findings, fixes and names for the text in an editor."""
