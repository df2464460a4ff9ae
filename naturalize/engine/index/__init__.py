"""The project index: what a project's tracked files show, kept between runs."""
