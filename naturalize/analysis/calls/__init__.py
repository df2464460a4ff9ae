"""What the call rules share: protocols propose a breach, and small named vetoes decide."""
