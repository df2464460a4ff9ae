"""Predicted types, written as JSDoc."""
