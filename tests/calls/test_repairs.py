"""Every repair is applied, and then compiled and run. One compilation serves all the cases."""

# ruff: noqa: E501 - a case reads best on one line

import json
import shutil
import subprocess

import pytest

from naturalize.text.edits import apply
from tests.calls.checking import findings

CLASS = """import java.io.*;
import java.nio.file.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;
public class NAME extends Probe {
    final ReentrantLock gate = super.gate;
    public Object run(File file, boolean flag) throws Exception {
        %s
    }
}
"""
# Each case is run with the flag set and clear. Nothing may stay locked or unwritten.
PROBE = """import java.io.*;
import java.nio.file.*;
import java.util.concurrent.locks.*;
public abstract class Probe {
    final ReentrantLock gate = new ReentrantLock();
    String guarded() { return gate.isLocked() ? "guarded" : "bare"; }
    public abstract Object run(File file, boolean flag) throws Exception;
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            System.out.print(name + "\\t");
            for (boolean flag : new boolean[] {true, false}) {
                Probe probe = (Probe) Class.forName(name).getConstructor().newInstance();
                Path path = Files.writeString(Path.of(name + ".txt"), "old");
                Object result;
                try { result = probe.run(path.toFile(), flag); } catch (Exception e) { result = e; }
                System.out.print(result + ":" + Files.readString(path).replaceAll("\\\\s", "_") + (probe.gate.isLocked() ? ":locked " : " "));
            }
            System.out.println();
        }
    }
}
"""
WRITER = "FileWriter out = new FileWriter(file);"
READER = "BufferedReader in = new BufferedReader(new FileReader(file));"
CIPHER = 'javax.crypto.Cipher cipher = javax.crypto.Cipher.getInstance("AES");'
KEY = 'new javax.crypto.spec.SecretKeySpec(new byte[16], "AES")'

# The body, and what both runs give once it is repaired.
JAVA = {
    "never closed": (f'{WRITER} // new\nout.write("a"); // first\nreturn 1;', "1:a 1:a"),
    "closed before it is read back": (f'{WRITER}\nString text = "a";\nout.write(text);\nString back = Files.readString(file.toPath());\nreturn back + text;', "aa:a aa:a"),
    "every branch returns": (f'{WRITER}\nif (flag) {{ out.write("a"); return 1; }} else {{ out.write("b"); return 2; }}', "1:a 2:b"),
    "assigned, not declared": ('Writer out;\nout = new FileWriter(file); // new\nout.write("a");\nreturn 1;', "1:a 1:a"),
    "through its wrapper": (f'{WRITER}\nBufferedWriter buffer = new BufferedWriter(out);\nbuffer.write("a");\nreturn 1;', "1:a 1:a"),
    "a text block": (f'{WRITER}\nout.write("""\n  a\n b""");\nreturn 1;', "1:_a_b 1:_a_b"),
    "a view used later": (f"Stream<String> rows;\n{READER}\nrows = in.lines();\nlong count = rows.count();\nreturn count;", "1:old 1:old"),
    "an early return": (f'{WRITER}\nout.write("a");\nif (flag) return 1;\n// done\nout.close(); return 2;', "1:a 2:a"),
    "two early returns": (f'{WRITER}\nout.write("a");\nif (flag) return 1;\nif (file.exists()) return 2;\nout.close();\nreturn 3;', "1:a 2:a"),
    "work after the release": (f'{WRITER}\nString text = "a";\nout.write(text);\nif (flag) return 1;\nout.close();\nreturn Files.readString(file.toPath()) + text;', "1:a aa:a"),
    "a release with its own catch": (f'{WRITER}\nout.write("a");\nif (flag) return 1;\ntry {{ out.close(); }} catch (IOException e) {{ }}\nreturn 2;', "1:a 2:a"),
    "a guarded read": ("gate.lock();\nif (flag) return guarded();\nguarded();\ngate.unlock();\nreturn 2;", "guarded:old 2:old"),
    "never unlocked": ("gate.lock();\nString seen = guarded();\nreturn seen;", "guarded:old guarded:old"),
    "prepared too late": (f"{CIPHER}\nKey key = {KEY};\nbyte[] sealed = cipher.doFinal(new byte[1]);\ncipher.init(1, key);\nreturn sealed.length;", "16:old 16:old"),
    "closed before two uses": (f'{WRITER}\nout.close();\nout.write("a");\nout.write("b");\nreturn 1;', "1:ab 1:ab"),
    "run for start": ("Thread worker = new Thread(() -> { });\nworker.run();\nreturn 1;", "1:old 1:old"),
}  # fmt: skip
UNREPAIRED = {
    "a type without the method": 'Appendable out = new FileWriter(file); out.append("a"); return 1;',
    "an unhandled exception": "try { FileOutputStream out = new FileOutputStream(file); } catch (FileNotFoundException e) { } return 1;",
    "a declaration in between": f"{CIPHER} byte[] sealed = cipher.doFinal(new byte[1]); Key key = {KEY}; cipher.init(1, key); return sealed;",
    "an assignment in between": f"{CIPHER} Key key = null; byte[] sealed = cipher.doFinal(new byte[1]); key = {KEY}; cipher.init(1, key); return sealed;",
    "arguments to make up": f"{CIPHER} return cipher.doFinal(new byte[1]);",
    "one side of a choice": 'Writer out = flag ? new FileWriter(file) : shared; out.write("a"); return 1;',
    "reassigned": f'{WRITER} out.write("a"); if (flag) out = shared; out.write("b"); return 1;',
    "locked in a branch": "ReentrantLock latch = shared(); if (flag) { latch.lock(); } work(); return 1;",
    "a result that is kept": 'java.sql.Connection link = java.sql.DriverManager.getConnection("a"); return link.getMetaData();',
    "work that needs the release": f'{WRITER} out.close(); file.delete(); out.write("a"); return 1;',
}

MODULE = """import fs, { openSync, writeSync, closeSync } from "node:fs";
import * as disk from "node:fs";
export default function (path, flag) {
  %s
}
"""
RUNNER = """import fs from "node:fs";
const next = () => { const fd = fs.openSync("runner.mjs"); fs.closeSync(fd); return fd; };
const results = {};
for (const name of process.argv.slice(2)) {
  const run = (await import(`./${name}.mjs`)).default;
  results[name] = [true, false].map((flag) => {
    const free = next();
    return `${run("out.txt", flag)}:${fs.readFileSync("out.txt")}${next() === free ? "" : ":open"}`;
  }).join(" ");
}
console.log(JSON.stringify(results));
"""
JAVASCRIPT = {
    "an early return": ('const fd = fs.openSync(path, "w");\nif (flag) return 1;\nfs.writeSync(fd, "a");\nfs.closeSync(fd);\nreturn 2;', "1: 2:a"),
    "a template": ('const fd = disk.openSync(path, "w");\nif (flag) return 1;\ndisk.writeSync(fd, `a\nb`);\nreturn 2;', "1: 2:a\n  b"),
    "named imports, no semicolons": ('const fd = openSync(path, "w")\nwriteSync(fd, "a")\nreturn 1', "1:a 1:a"),
    "a labelled jump": ('const fd = fs.openSync(path, "w");\nrows: for (const row of "ab") { for (const cell of "cd") { fs.writeSync(fd, row + cell); continue rows; } }\nreturn 1;', "1:acbc 1:acbc"),
    "a hoisted function": ('const one = make();\nconst fd = fs.openSync(path, "w");\nfunction make() { return 1; }\nfs.writeSync(fd, "a");\nreturn one;', "1:a 1:a"),
}  # fmt: skip


def source_of(template, body, indentation):
    return template % body.replace("\n", "\n" + indentation)


def repairs(source, dialect):
    (finding,) = findings(source, dialect)
    return [apply(source.encode(), fix.edits).decode() for fix in finding.fixes]


def write_all(folder, cases, template, indentation, dialect, suffix):
    """Each repair of each case as a file; the names of each case's files."""
    names = {}
    for number, (case, (body, _)) in enumerate(cases.items()):
        names[case] = []
        for choice, fixed in enumerate(repairs(source_of(template, body, indentation), dialect)):
            names[case].append(name := f"Case{number}x{choice}")
            (folder / f"{name}.{suffix}").write_text(fixed.replace("NAME", name))
    return names


def run(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def java_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("java")
    names = write_all(folder, JAVA, CLASS, " " * 8, "java", "java")
    (folder / "Probe.java").write_text(PROBE)
    every = [name for listed in names.values() for name in listed]
    run(folder, "javac", "Probe.java", *(f"{name}.java" for name in every))
    lines = run(folder, "java", "-cp", ".", "Probe", *every).splitlines()
    results = dict(line.strip().split("\t") for line in lines)
    return {case: {results[name] for name in listed} for case, listed in names.items()}


@pytest.fixture(scope="module")
def node_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    names = write_all(folder, JAVASCRIPT, MODULE, "  ", "javascript", "mjs")
    (folder / "runner.mjs").write_text(RUNNER)
    every = [name for listed in names.values() for name in listed]
    results = json.loads(run(folder, "node", "runner.mjs", *every))
    return {case: {results[name] for name in listed} for case, listed in names.items()}


@pytest.mark.parametrize("case", JAVA)
def test_each_java_repair_compiles_and_works(case, java_runs):
    assert java_runs[case] == {JAVA[case][1]}


@pytest.mark.parametrize("case", JAVASCRIPT)
def test_each_javascript_repair_works(case, node_runs):
    assert node_runs[case] == {JAVASCRIPT[case][1]}


@pytest.mark.parametrize("body", [body for body, _ in JAVA.values()], ids=JAVA)
def test_a_repair_settles_the_finding_and_keeps_the_files_line_ends(body):
    source = source_of(CLASS, body, " " * 8)
    fixed = repairs(source, "java")
    assert [findings(text) for text in fixed] == [[]] * len(fixed)
    for end in ("\r\n", "\r"):
        assert repairs(source.replace("\n", end), "java") == [t.replace("\n", end) for t in fixed]


@pytest.mark.parametrize("body", UNREPAIRED.values(), ids=UNREPAIRED)
def test_no_java_repair_is_shown_where_none_is_sure(body):
    source = (CLASS % body).replace(" throws Exception", "")
    assert repairs(source if "catch" in body else CLASS % body, "java") == []


@pytest.mark.parametrize(
    "source",
    [
        'import { openSync, writeSync } from "fs"; function f(path) { const fd = openSync(path); writeSync(fd, "a"); }',
        'import fs from "fs"; function f(path) { const fd = fs.openSync(path); fs.writeSync(fd, "a"); fs.write(fd, "b", done); }',
    ],
    ids=["not imported", "still writing"],
)
def test_no_javascript_repair_is_shown_where_none_is_sure(source):
    assert not any(finding.fixes for finding in findings(source, "javascript"))


def test_what_may_be_null_is_tested_first():
    body = "android.database.Cursor rows = store.query(a, b, c, d, e);\nif (rows == null || !rows.moveToFirst()) return 0;\nrows.close();\nreturn work();"
    clause, guard = repairs(source_of(CLASS, body, " " * 8), "java")
    assert "try (android.database.Cursor rows" in clause
    assert "{ if (rows != null) rows.close(); return 0; }" in guard


def test_one_stray_line_end_does_not_set_those_of_a_repair():
    body = "gate.lock();\n        guarded();\n        return null;"
    source = "// stray\r\n" + CLASS % body
    (finding,) = findings(source)
    assert apply(source.encode(), finding.fixes[0].edits).count(b"\r\n") == 1
