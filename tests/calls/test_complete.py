# ruff: noqa: E501 - a case reads best on one line

import json
import subprocess

import pytest

from naturalize.cli.main import main
from naturalize.languages import parse
from naturalize.tools.complete.completion import complete
from naturalize.tools.complete.features import _words
from tests.calls.checking import java, model
from tests.oracles import require


def completions(source, dialect="java"):
    document = parse(source.encode(), dialect)
    return complete(document, model(document.language))


def best(source, dialect="java"):
    return [completion.candidates[0].code for completion in completions(source, dialect)]


def test_a_hole_gets_the_call_that_its_history_needs():
    body = "OutputStream out = new FileOutputStream(file); /*? out */ out.close();"
    assert best(java(body)) == ["out.write(bytes);"]
    assert best(
        java("Lock lock = make(); lock.lock(); try { work(); } finally { /*? lock */ }")
    ) == ["lock.unlock();"]


def test_a_hole_is_filled_for_what_an_alias_did():
    assert best(java("Lock lock = make(); Lock same = lock; same.lock(); /*? lock */")) == [
        "lock.unlock();"
    ]


def test_a_call_takes_in_every_variable_that_the_hole_names():
    body = "Properties all = new Properties(); InputStream in = new FileInputStream(file); /*? in, all */ in.close();"
    assert best(java(body)) == ["all.load(in);"]


def test_a_variable_is_not_given_to_a_collection_of_something_else():
    (hole,) = completions(java("ArrayList<String> names = make(); /*? names, file */"))
    assert ("add",) not in [candidate.calls for candidate in hole.candidates]
    assert best(java("List<File> all = new ArrayList<>(); /*? all, file */")) == ["all.add(file);"]


def test_the_file_teaches_a_type_that_the_corpus_lacks():
    other = "void g(Ledger ledger) { ledger.begin(); ledger.settle(); }"
    assert best(java("Ledger books = make(); books.begin(); /*? books */", other)) == [
        "books.settle();"
    ]


def test_javascript():
    source = "function f(canvas) { const context = canvas.getContext('2d'); context.beginPath(); /*? context */ context.lineTo(1, 1); context.stroke(); }"
    assert best(source, "javascript") == ["context.moveTo(0, 0);"]


TYPES = [
    *("StringBuilder", "List<String>", "Map<String, Integer>", "Set<File>", "Properties", "Thread"),
    *(
        "OutputStream",
        "BufferedReader",
        "PrintWriter",
        "DataOutputStream",
        "File",
        "Socket",
        "Calendar",
    ),
    *(
        "HttpURLConnection",
        "PreparedStatement",
        "ResultSet",
        "Connection",
        "MessageDigest",
        "Cipher",
    ),
    *(
        "KeyStore",
        "ExecutorService",
        "CountDownLatch",
        "ReentrantLock",
        "Matcher",
        "Iterator<String>",
    ),
    *("java.nio.ByteBuffer", "java.util.zip.ZipOutputStream", "java.awt.Graphics2D"),
]


def test_every_candidate_compiles(tmp_path):
    def source(bodies):
        methods = "".join(
            f"static void m{n}({type_} x, String text, byte[] bytes, Exception e) {{ int unset; {body} }}\n"
            for n, (type_, body) in enumerate(bodies)
        )
        lines = java("return null;", methods).replace("import android", "// ").splitlines()
        return "\n".join(lines)

    found = completions(source((type_, "/*? x */") for type_ in TYPES))
    assert all(completion.candidates for completion in found)
    filled = [
        (t, c.code)
        for t, completion in zip(TYPES, found, strict=True)
        for c in completion.candidates
    ]
    (tmp_path / "A.java").write_text(source(filled))
    result = subprocess.run(
        [require("javac"), "A.java"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(source, *options):
        (tmp_path / "A.java").write_bytes(source.encode())
        status = main(["complete", "A.java", *options])
        assert (tmp_path / "A.java").read_bytes() == source.encode()
        return status, *capsys.readouterr()

    return run


LOCKED = java("Lock lock = make(); lock.lock();\n /*? lock */")


@pytest.mark.parametrize("source", [LOCKED, "\ufeff" + LOCKED.replace("\n", "\r\n")])
def test_the_command_prints_json(run, source):
    status, out, _ = run(source, "--format", "json")
    (hole,) = json.loads(out)["holes"]
    assert (status, hole["path"], hole["line"]) == (0, "A.java", 5)
    first = hole["candidates"][0]
    assert (first["calls"], first["code"]) == (["unlock"], "lock.unlock();")
    assert 0.5 < first["probability"] <= sum(c["probability"] for c in hole["candidates"]) <= 1.001


def test_the_folder_teaches_a_type_and_its_broken_files_are_passed_over(run, tmp_path):
    source = java("Ledger books = make(); books.begin(); /*? books */")
    assert "settle" not in run(source)[1]
    (tmp_path / "B.java").write_bytes(b"Ledger\0")
    (tmp_path / "C.java").mkdir()
    (tmp_path / "D.java").write_text(java("", "void g(Ledger l) { l.begin(); l.settle(); }"))
    status, out, error = run(source, "--format", "json")
    assert (status, error) == (0, "")
    assert json.loads(out)["holes"][0]["candidates"][0]["code"] == "books.settle();"


def test_the_command_prints_text(run):
    assert "%  lock.unlock();" in run(LOCKED)[1]
    assert run(java("return null;"))[1].startswith("No holes found")


@pytest.mark.parametrize(
    ("hole", "reason"),
    [
        ("/*? lokc */", "no variable `lokc` is in scope"),
        ("/*? */", "names no variable"),
        ("use(/*? lock */);", "not between the statements"),
    ],
)
def test_a_bad_hole_is_named_and_the_others_are_filled(run, hole, reason):
    status, out, error = run(LOCKED.replace("/*? lock */", f"/*? lock */\n {hole}"))
    assert status == 2
    assert "A.java:6: " in error and reason in error
    assert "lock.unlock();" in out


def test_a_variable_that_nothing_reads_yet_is_the_likely_argument():
    start = "List<String> all = new ArrayList<>(); String unread = name(); String read = name();"
    source = java(f"{start} /*? all */ log(read, text); return all;")
    (hole,) = complete(parse(source.encode(), "java"), model("java"))
    assert hole.candidates[0].code == "all.add(unread);"


def test_a_neighbour_is_read_where_it_uses_a_field_of_the_type():
    other = b"class B { Ledger books; void g() { books.post(1); books.settle(); } }"
    source = b"class A { void f(Ledger ledger) { ledger.post(1); /*? ledger */ } }"
    (hole,) = complete(
        parse(source, "java"), model("java"), neighbours=lambda _: [parse(other, "java")]
    )
    assert hole.candidates[0].calls == ("settle",)


def test_an_object_is_not_closed_before_a_later_use():
    source = java("Reader in = new FileReader(file); in.read(); /*? in */ %s")
    ending, going_on = (
        complete(parse((source % rest).encode(), "java"), model("java"))[0].candidates
        for rest in ("", "in.read();")
    )
    assert ending[0].calls == ("close",)
    assert going_on[0].calls != ("close",)


def test_a_call_is_named_as_a_plural_of_any_spelling():
    assert _words(["entries", "childBoxes", "children"]) == {"entry", "child", "box"}
