"""What a team keeps in its repository: config, files and profile."""
