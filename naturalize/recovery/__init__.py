"""Put back what a file has lost: `deminify` recovers names, and `annotate` types."""
