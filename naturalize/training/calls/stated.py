"""Compile the stated protocols for the linter: ``python -m naturalize.training.calls.stated``."""

import json

import yaml

from naturalize.analysis.calls.stated.lookup import compiled_path
from naturalize.syntax.filetypes import LANGUAGES, Language


def compiled(language: Language) -> str:
    # The base loader leaves `on` and `off` as names.
    content = yaml.load(compiled_path(language).with_suffix(".yaml").read_bytes(), yaml.BaseLoader)
    protocols = [
        {key: [value] if isinstance(value, str) else value for key, value in entry.items()}
        for entry in content["protocols"]
    ]
    rows = ",\n".join(map(json.dumps, protocols))
    return f'{{"managed": {json.dumps(content.get("managed", []))},\n"protocols": [\n{rows}\n]}}\n'


if __name__ == "__main__":
    for each in LANGUAGES:
        compiled_path(each).write_text(compiled(each), encoding="utf-8")
