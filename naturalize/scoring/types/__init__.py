"""The type model: a CRF over the slots of a file."""
