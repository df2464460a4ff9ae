version: 1
exclude: [generated/]
allow-names: ["m*"]
warn: [missing-call]
overrides:
  - paths: [src/math/]
    ignore: [cryptic-name]
