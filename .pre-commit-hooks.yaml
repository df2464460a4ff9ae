- id: naturalize
  name: naturalize
  description: Find bad names, slips and missing calls that a commit introduces.
  entry: naturalize hook
  language: python
  # A pattern rather than `types_or`, since pre-commit has no tag for .mts and .cts.
  files: \.(java|js|mjs|cjs|jsx|ts|mts|cts|tsx|vue|svelte)$
  # One process loads the models once, and starts workers itself when there is enough to do.
  require_serial: true
