"""Call histories: each language lowers its functions to flows, and one analysis follows objects."""
