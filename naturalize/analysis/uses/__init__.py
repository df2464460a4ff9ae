"""How names are used: what the seven rules of the family ``uses`` share."""
