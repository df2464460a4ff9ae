"""What the name rules share."""
