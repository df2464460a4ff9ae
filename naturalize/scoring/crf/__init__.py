"""Inference in a pairwise conditional random field. It sees labels and scores, and no language."""
