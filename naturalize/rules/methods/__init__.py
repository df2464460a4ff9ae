"""Contradictions between a method's name and its body, one kind a module.

They are found without the model, which is loaded only to confirm one and to offer a better name.
"""
