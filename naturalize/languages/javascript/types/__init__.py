"""What JavaScript says about its types: in its code, and in its annotations."""
