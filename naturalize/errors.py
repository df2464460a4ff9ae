"""Failures that users can act on. The command line prints each as one line."""


class NaturalizeError(Exception):
    """The job cannot be done; the message names the cause and, where there is one, the remedy."""


class ModelError(NaturalizeError):
    """Weights are missing, damaged, or built for another version."""


class SourceError(NaturalizeError):
    """One file is not source code that can be analysed. Other files are still checked."""
