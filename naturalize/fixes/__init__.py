"""Renames: plan them, prove them and write them."""
