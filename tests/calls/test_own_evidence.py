"""Faults that the code around them shows, where no library's protocol does."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from naturalize.analysis.summary import call_summary
from naturalize.languages import parse
from naturalize.semantic.habits import Habits
from tests.calls.checking import MODELS, assert_only_the_fault, findings, java

# Each has a gap, what makes it correct, and what makes it a fault.
JAVA = {
    "one call for a whole batch": (
        "try (Statement all = shared.createStatement()) { all.addBatch(a); all.addBatch(b); %s }",
        "all.executeBatch();",
        "",
    ),
    "static functions that pair up": (
        "Db.getLinks(); if (flag) { warn(); %s return null; } work(); Db.closeLinks(); return null;",
        "Db.closeLinks();",
        "",
    ),
    "a pair that is opened again": (
        "openLog(); if (flag) return null; work(); closeLog(); %s return null;",
        "openLog();",
        "",
    ),
    "a connection that an exception skips": (
        "try { HttpURLConnection link = (HttpURLConnection) new URL(text).openConnection(); link.getResponseCode(); %s } catch (IOException e) { warn(e); }",
        "",
        "link.disconnect();",
    ),
    "a cursor outlives a transaction": (
        "android.database.sqlite.SQLiteDatabase db = find(); Cursor rows = db.rawQuery(text, null); rows.getCount(); db.endTransaction(); %s",
        "rows.close();",
        "",
    ),
    "a dialog of the project": (
        "RatingDialog rating = new RatingDialog(this); rating.setTitle(text); %s",
        "rating.showAbove(view);",
        "",
    ),
    "a function of the file that lends a field": (
        "Connection link = %s(); link.setReadOnly(true);",
        "getConnection",
        "pool.getConnection",
    ),
    "a getter of the project whose result others close": (
        "Tape tape = %s(); tape.read(bytes);",
        "peek",
        "mount",
    ),
}
MEMBERS = """Connection shared; javax.sql.DataSource pool;
Connection getConnection() { return shared; }
Tape mount() { return drive.next(); } Tape peek() { return drive.next(); }
void g() { try (Tape tape = mount()) { tape.skip(1); } }"""
JAVASCRIPT = {
    "a lock that is a function": (
        "async function f(id) { if (!await lock(id)) return; %s }",
        "try { await save(id); } finally { await unlock(id); }",
        "await save(id); await unlock(id);",
    ),
    "another lock": (
        "function f(id) { lock(id); if (isOld(id)) return; save(id); unlock(%s); }",
        "other",
        "id",
    ),
    "a lock that is held until the process ends": (
        "function f(id) { lock(id); if (busy(id)) { %s process.exit(1); return; } work(id); unlock(id); }",
        "",
        "if (isFatal(id))",
    ),
    "a lock that a callback releases": (
        "function f(id) { lock(id); if (isOld(id)) return; save(id%s; }",
        ", () => unlock(id))",
        "); unlock(id)",
    ),
    "a callback's call that has only the letters of the due one": (
        "const http = require('http'); function f(o, xs) { const req = http.request(o); xs.forEach(x => req.%s('a', x)); }",
        "writeAndEnd",
        "appendHeader",
    ),
    "a kept interval": (
        "function watch(job) { job.timer = setInterval(poll, 9); } function stop(job) { %s }",
        "clearInterval(job.timer);",
        "",
    ),
    "a constructor's interval": (
        "class Clock { %s() { this.timer = setInterval(poll, 9); } }",
        "constructor",
        "start",
    ),
    "a listener that is removed for another event": (
        "function a() { face.addEventListener('pointerdown', grab); } function b() { face.removeEventListener('%s', grab); }",
        "pointerdown",
        "mousedown",
    ),
}


@pytest.mark.parametrize(("body", "correct", "faulty"), JAVA.values(), ids=JAVA)
def test_only_the_fault_is_reported_in_java(body, correct, faulty):
    assert_only_the_fault(java(body, MEMBERS), correct, faulty)


@pytest.mark.parametrize(("source", "correct", "faulty"), JAVASCRIPT.values(), ids=JAVASCRIPT)
def test_only_the_fault_is_reported_in_javascript(source, correct, faulty):
    assert_only_the_fault(source, correct, faulty, "javascript")


def test_a_resource_clause_in_another_file_shows_what_to_close():
    others = (
        "class Drive { Tape mount() { return next(); } }",
        "class B { void g() { try (Tape tape = drive.mount()) { tape.skip(1); } } }",
    )
    summaries = (call_summary(parse(text.encode(), "java"), MODELS, False) for text in others)
    habits, source = Habits.merged(summaries), java("Tape tape = drive.mount(); tape.read(bytes);")
    assert findings(source) == []
    (finding,) = findings(source, habits=habits)
    assert finding.suggestions == ("close",)
    assert not finding.may_block


def test_a_call_whose_result_is_dropped_is_no_test_for_null():
    body = "InputStream in = new FileInputStream(file); %s return 0; int x = in.read(); in.close(); return x;"
    assert_only_the_fault(
        java(body), "if (Objects.isNull(in))", "System.out.println(in); if (flag)"
    )


def test_a_dialog_outside_android_may_show_itself():
    assert findings("class A { void f() { AboutDialog about = new AboutDialog(this); } }") == []


def test_a_statement_that_ends_with_its_connection_stops_no_commit():
    body = "Statement query = link.createStatement(); query.execute(text);"
    (finding,) = findings(java(body, "Connection link;"))
    assert not finding.may_block


@pytest.mark.parametrize(
    ("body", "call"),
    [
        (
            "java.util.zip.Deflater packer = new java.util.zip.Deflater(); packer.setInput(bytes); %s packer.deflate(bytes); packer.end();",
            "packer.finish();",
        ),
        (
            "javax.net.ssl.SSLContext tls = javax.net.ssl.SSLContext.getInstance(text); %s return tls.getSocketFactory();",
            "tls.init(a, b, c);",
        ),
        (
            "KeyStore keys = KeyStore.getInstance(text); %s return keys.getKey(text, a);",
            "keys.load(a, b);",
        ),
    ],
)
def test_the_language_model_alone_finds_a_missing_step(body, call):
    assert findings(java(body % call)) == []
    (finding,) = findings(java(body % ""))
    assert "of the time" in finding.evidence[0]


def test_a_release_that_the_declared_type_lacks_stops_no_commit():
    source = "import org.apache.http.client.*; import org.apache.http.impl.client.*;" + java(
        "%s client = new DefaultHttpClient(); client.getParams();"
    )
    (finding,) = findings(source % "HttpClient")
    assert not finding.may_block
    (finding,) = findings(java("Reader in = new FileReader(file); in.read();"))
    assert finding.may_block


def test_every_resource_clause_of_a_name_is_an_example():
    clause = "void %s() throws Exception { try (Tape tape = %s.mount()) { tape.skip(1); } }"
    drives = "static class Deck { static Tape mount() { return null; } } static class Reel { static Tape mount() { return null; } }"
    members = drives + clause % ("g", "Deck") + clause % ("h", "Reel")
    for owner in ("Deck", "Reel"):
        assert len(findings(java(f"Tape tape = {owner}.mount(); tape.read(bytes);", members))) == 1
