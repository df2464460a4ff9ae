"""The transformer of ``deminify``, which reads a stretch of code with all its names hidden."""
