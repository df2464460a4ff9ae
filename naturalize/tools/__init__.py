"""The commands that do not lint."""
