"""A tiny corpus with one habit that no shipped model knows: a ``Gizmo`` is called ``doohickey``."""

from random import Random

_NOUNS = ["Order", "Ticket", "Sensor", "Route", "Parcel", "Camera", "Invoice", "Player"]
_VERBS = ["open", "check", "send", "store", "weigh", "print", "queue", "merge", "scan", "sort"]


def write_corpus(root, projects=8, files=6):
    random = Random(0)
    for project in range(projects):
        folder = root / f"project{project}"
        folder.mkdir(parents=True)
        for file in range(files):
            methods = "".join(_method(random) for _ in range(4))
            owner = "".join(random.sample(_NOUNS, 3))
            (folder / f"File{file}.java").write_text(f"class {owner} {{\n{methods}}}\n")
    return root


def _method(random):
    noun, (first, second, third) = random.choice(_NOUNS), random.sample(_VERBS, 3)
    name = noun.lower()
    return f"""\
    void {first}{noun}s(List<{noun}> {name}s) {{
        Gizmo doohickey = factory.{second}();
        for ({noun} {name} : {name}s) {{
            doohickey.{third}({name});
        }}
    }}
"""
