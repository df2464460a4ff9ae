"""From bytes to a tree of plain nodes."""
