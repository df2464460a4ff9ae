"""A file's methods, as the matcher reads them."""
