"""Reading a repository through git's plumbing."""
