"""Words, spelling and edits. It knows no syntax."""
