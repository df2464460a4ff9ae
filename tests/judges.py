"""What other tools make of a program. The tests and the rename benchmark share these."""

import json
import re
import subprocess

from tests.oracles import NODE, node_modules, require

_JVM = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
_CAPTURED = re.compile(r"(\S+\.)?val\$[\w$]+")
_SERIAL_LAMBDA = re.compile(r"(lambda\$[\w$]+?\$)[0-9a-f]+\$\d+")


def _node(script, request):
    node_modules()
    command = [require("node"), NODE / script]
    result = subprocess.run(command, input=json.dumps(request).encode(), capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


def eslint_scope(sources):
    """For each source: ``offsets`` of names, their ``graph`` and a ``shape``; or an ``error``."""
    return _node("eslint-scope.js", [source.decode() for source in sources])


def tsc(*versions):
    """For each version (paths to sources), each file's ``diagnostics``, ``offsets``, ``graph``."""
    return _node("tsc.js", [{path: s.decode() for path, s in v.items()} for v in versions])


def run_javascript(sources):
    return _node("run.js", [source.decode() for source in sources])


def meaning(verdict):
    """The part of a verdict that a rename must not change."""
    return {key: value for key, value in verdict.items() if key != "offsets"}


def graph_differences(document, verdict):
    """The lines on which our bindings and eslint-scope's differ. It counts UTF-16 units."""
    named = [node for b in document.bindings for node in (b.node, *b.uses)] + document.unresolved
    units, done, offsets = 0, 0, {}
    for node in sorted(named, key=lambda node: node.start):
        units += len(document.source[done : node.start].decode().encode("utf-16-le")) // 2
        done, offsets[node] = node.start, units
    ours = {offsets[n]: offsets[n.binding.node] for n in named if n.binding and _is_lexical(n)}
    theirs = {
        offset: verdict["offsets"][target]
        for offset, target in zip(verdict["offsets"], verdict["graph"], strict=True)
        if isinstance(target, int) and target >= 0
    }
    text = document.source.decode().encode("utf-16-le")
    return [
        text[: 2 * offset].decode("utf-16-le").count("\n") + 1
        for offset in sorted(ours.keys() | theirs.keys())
        if ours.get(offset) != theirs.get(offset)
    ]


def _is_lexical(node):
    """eslint-scope leaves out private fields and closing tags, and our script ``undefined``."""
    tag = next(above for above in node.ancestors() if above.kind != "member_expression")
    left_out = node.binding.kind == "field" or node.text == "undefined"
    return not left_out and tag.kind != "jsx_closing_element"


def javac(folder, sources, module=None):
    """Compile ``sources`` (paths to bytes) in one run; returns the folder of classes."""
    for path, source in sources.items():
        (folder / "src" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "src" / path).write_bytes(source)
    (folder / "files").write_text("\n".join(f"src/{path}" for path in sources))
    command = [require("javac"), *_JVM, "-g:none", "-nowarn", "-proc:none", "-encoding", "UTF-8"]
    command += ["--patch-module", f"{module}=src", "-XDignore.symbol.file"] if module else []
    result = subprocess.run(
        [*command, "-d", "classes", "@files"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return folder / "classes"


def bytecode_differences(first, second):
    """The classes that differ other than in the names that javac derives from variables."""
    ours, theirs = (
        {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.class")}
        for folder in (first, second)
    )
    unequal = sorted(name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name])
    listings = zip(unequal, _listings(first, unequal), _listings(second, unequal), strict=True)
    return sorted(ours.keys() ^ theirs.keys()) + [name for name, a, b in listings if a != b]


def _listings(folder, classes):
    if not classes:
        return []
    command = [require("javap"), *_JVM, "-c", "-p", *classes]
    output = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return [_anonymous(text) for text in re.split(r"(?m)^\}\s*", output.decode("latin-1"))[:-1]]


def _anonymous(listing):
    # That method switches on the hashes of the names of serializable lambdas.
    listing = re.sub(r"(?s)\$deserializeLambda\$.*?(\r?\n\r?\n|\Z)", "", listing)
    listing = _SERIAL_LAMBDA.sub(r"\1", re.sub(r"#\d+(, +\d+)? *|(?<=ldc)_w", "", listing))
    numbers = {}
    listing = _CAPTURED.sub(lambda m: f"val${numbers.setdefault(m[0], len(numbers))}", listing)
    return re.sub(" +", " ", listing)
