"""Generated programs, with every variable renamed as hostilely as the renamer allows."""

import subprocess
from random import Random

import pytest

from naturalize.languages import parse
from naturalize.languages.java.inheritance import PLATFORM
from tests import judges
from tests.fixes.adversary import rename_all
from tests.oracles import require
from tests.programs import Java, JavaScript


def attacked(sources, dialect, minified=False):
    outcomes = [rename_all(parse(source, dialect), Random(source), minified) for source in sources]
    assert sum(outcome.hostile_taken for outcome in outcomes) > len(sources)
    assert sum(outcome.hostile_refused for outcome in outcomes) > len(sources)
    return [outcome.source for outcome in outcomes]


def valid(level, count):
    sources = [JavaScript(seed, level).program() for seed in range(count)]
    verdicts = zip(sources, judges.eslint_scope(sources), strict=True)
    kept = {source: verdict for source, verdict in verdicts if "error" not in verdict}
    assert len(kept) > count // 3
    return kept


@pytest.mark.parametrize("minified", [False, True])
def test_javascript_keeps_its_reference_graph(minified):
    before = valid("modern", 40)
    after = judges.eslint_scope(attacked(before, "javascript", minified))
    assert list(map(judges.meaning, after)) == list(map(judges.meaning, before.values()))


def test_sloppy_javascript_behaves_the_same():
    sources = list(valid("sloppy", 120))
    assert judges.run_javascript(attacked(sources, "javascript")) == judges.run_javascript(sources)


def test_typescript_keeps_its_diagnostics(tmp_path):
    sources = [JavaScript(seed, "typescript").program() + b"export {};" for seed in range(25)]
    paths = [(tmp_path / f"p{number}.ts").as_posix() for number in range(len(sources))]
    versions = [
        dict(zip(paths, v, strict=True)) for v in (sources, attacked(sources, "typescript"))
    ]
    before, after = judges.tsc(*versions)
    assert list(map(judges.meaning, after)) == list(map(judges.meaning, before))


def test_java_keeps_its_bytecode(tmp_path):
    sources = [Java(seed, modern=True).program() for seed in range(20)]
    paths = [f"P{seed}.java" for seed in range(len(sources))]
    before = judges.javac(tmp_path / "before", dict(zip(paths, sources, strict=True)))
    after = judges.javac(
        tmp_path / "after", dict(zip(paths, attacked(sources, "java"), strict=True))
    )
    assert judges.bytecode_differences(before, after) == []


def test_the_bytecode_comparison_notices_a_capture(tmp_path):
    source = "class A { int b; Object f(int %s) { return new Object() { int c = %s + b; }; } }"
    first, same, other = (
        judges.javac(tmp_path / name, {"A.java": (source % (name, name)).encode()})
        for name in "axb"
    )
    assert judges.bytecode_differences(first, same) == []
    assert judges.bytecode_differences(first, other) != []


def test_the_fields_of_platform_types_are_as_listed(tmp_path):
    literals = ", ".join(f"{name}.class" for name in PLATFORM)
    source = f"""import java.lang.reflect.*;
    class Fields {{
      public static void main(String[] args) {{
        for (Class<?> type : new Class<?>[] {{{literals}}}) {{
          java.util.Set<String> names = new java.util.TreeSet<>();
          for (Field field : type.getFields()) names.add(field.getName());
          for (Class<?> c = type; c != null; c = c.getSuperclass())
            for (Field field : c.getDeclaredFields())
              if (Modifier.isProtected(field.getModifiers())) names.add(field.getName());
          System.out.println(String.join(" ", names));
        }}
      }}
    }}"""
    classes = judges.javac(tmp_path, {"Fields.java": source.encode()})
    lines = subprocess.check_output([require("java"), "-cp", classes, "Fields"], text=True)
    assert [tuple(line.split()) for line in lines.splitlines()] == list(PLATFORM.values())
