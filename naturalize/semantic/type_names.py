"""The names in a type as it is written."""


def without_arguments(written: str) -> str:
    """``java.util.List`` for ``java.util.List<String>``."""
    return written.partition("<")[0]
