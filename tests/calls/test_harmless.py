"""Correct code that looks like a fault, each beside the fault that it looks like."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from tests.calls.checking import assert_only_the_fault, findings, java

ZIP = "java.util.zip.ZipFile"
STREAM = "java.util.stream.Stream"
OPEN = 'RandomAccessFile log = new RandomAccessFile(file, "r");'
LINES = "LineNumberReader numbered = new LineNumberReader(new FileReader(file));"
MAPPER = "com.fasterxml.jackson.dataformat.yaml.YAMLMapper"

# Each has a gap, what makes it correct, and what makes it a fault.
PAIRS = {
    "Lombok": (f"%s {OPEN} log.readInt();", "@lombok.Cleanup", "@other.Cleanup"),
    "Lombok on a wrapper": (
        "InputStream raw = new FileInputStream(file); %s Reader in = new InputStreamReader(raw); in.read();",
        "@lombok.Cleanup",
        "",
    ),
    "a returned view of a view": (f"{LINES} return numbered.lines().skip(1)%s;", "", ".count()"),
    "a returned iterator": (f"{ZIP} zip = new {ZIP}(file); return zip.%s();", "entries", "size"),
    "a stream that is closed at the end of its chain": (
        f"{STREAM}<Path> all = Files.list(file.toPath()).skip(1).sorted(); all.count(); %s",
        "all.close();",
        "",
    ),
    "a task that repeats": (
        "java.util.concurrent.ScheduledExecutorService clock = java.util.concurrent.Executors.newScheduledThreadPool(1); clock.%s;",
        "scheduleAtFixedRate(job, 0, 1, unit)",
        "schedule(job, 1, unit)",
    ),
    "standard error": (
        "OutputStream raw = new FileOutputStream(%s); raw.write(bytes);",
        "java.io.FileDescriptor.err",
        "file",
    ),
    "another's descriptor": (
        "FileDescriptor shared = find(); Reader in = new FileReader(%s); in.read();",
        "shared",
        "file",
    ),
    "a servlet's reader": (
        "%s source = find(); Reader in = new InputStreamReader(source.getInputStream()); return in.read();",
        "jakarta.servlet.ServletRequest",
        "org.springframework.core.io.Resource",
    ),
    "a transaction's connection": (
        "%s store = find(); Connection link = store.getConnection(); link.setReadOnly(true);",
        "LedgerTransaction",
        "LedgerPool",
    ),
    "a getter that makes to order": (
        "LedgerSession books = find(); Cursor rows = books.%s(); rows.moveToFirst(); rows.getInt(0);",
        "getCursor",
        "getOverdueCursor",
    ),
    "a writer on a socket": (
        "try (Socket peer = new Socket(text, 25)) { BufferedWriter out = new BufferedWriter(new OutputStreamWriter(peer.getOutputStream())); out.write(text); %s }",
        "out.flush();",
        "",
    ),
    "a callee that closes": (
        "InputStream in = new FileInputStream(file); new %s(in);",
        f"{MAPPER}().readTree",
        "Properties().load",
    ),
    "a callee that closes, beside one that does not": (
        "Reader in = new FileReader(file); return org.springframework.util.%s.copyToString(in);",
        "FileCopyUtils",
        "StreamUtils",
    ),
    "a path that halts": (
        f"{OPEN} if (log.length() == 0) {{ Runtime.getRuntime().%s; return null; }} log.close();",
        "halt(2)",
        "gc()",
    ),
    "a branch that exits": (
        f"{OPEN} if (log.length() > 0) {{ log.readInt(); log.close(); }} else {{ System.%s; }}",
        "exit(2)",
        "gc()",
    ),
    "read until the exit": (f"{OPEN} int code = log.readInt(); System.%s;", "exit(code)", "gc()"),
    "a return through an exit": (
        f"{OPEN} try {{ log.readInt(); return null; }} finally {{ System.%s; }}",
        "exit(0)",
        "gc()",
    ),
    "an exit on another path": (
        f"{OPEN} if (log.length() == 0) System.exit(1); %s log.close();",
        "",
        "if (log.readInt() == 0) return null;",
    ),
    "a flag for null": (
        "Cursor rows = context.getContentResolver().query(a, b, c, d, e); boolean none = %s; if (none) return null; rows.getCount(); rows.close();",
        "null == rows",
        "null == text",
    ),
    "a default that is replaced": (
        "Matcher tags = Pattern.compile(text).matcher(text); %s return tags.group(1);",
        "try { tags = load(); } catch (IOException e) { warn(e); }",
        "",
    ),
    "a comment for IntelliJ": (f"//noinspection %s\n {OPEN} log.readInt();", "resource", "unused"),
    "a comment for Sonar": (f"{OPEN} // %s\n log.readInt();", "NOSONAR kept open", "kept open"),
    "an annotation on the declaration": (
        '@SuppressWarnings("%s") Writer out; out = new FileWriter(file); out.write(1);',
        "resource",
        "unused",
    ),
}


@pytest.mark.parametrize(("body", "correct", "faulty"), PAIRS.values(), ids=PAIRS)
def test_only_the_fault_is_reported(body, correct, faulty):
    assert_only_the_fault(java(body, "Context context;"), correct, faulty)


def test_lombok_is_known_by_its_import():
    source = java(f"@Cleanup {OPEN} log.readInt();")
    assert findings("import lombok.*;" + source) == []
    assert findings("import lombok.Data; import shop.Cleanup;" + source)


def test_an_exit_does_not_write_out_a_buffer():
    assert findings(java("Writer out = new FileWriter(file); out.write(text); System.exit(0);"))


def test_a_node_process_may_exit():
    source = "import fs from 'fs'; function f(path) { const fd = fs.openSync(path); if (!fs.readSync(fd, head)) { process.%s(); return; } fs.closeSync(fd); }"
    assert findings(source % "exit", "javascript") == []
    assert findings(source % "uptime", "javascript")


def test_a_release_in_finally_is_no_first_half_of_a_pair():
    method = "int %s(URL url) { HttpURLConnection link = null; try { link = open(url); return 1; } catch (IOException e) { throw new Error(e); } finally { if (link != null) try { link.disconnect(); } catch (Exception e) { } } }"
    assert findings(java("", method % "a" + method % "b")) == []


LEAK = f"void a(File file) throws Exception {{ {OPEN} log.readInt(); }}"
HELD = "void b(ReentrantLock gate) { gate.lock(); work(); }"
RUN = "void c(Runnable job) { Thread worker = new Thread(job); worker.run(); }"


@pytest.mark.parametrize(
    ("annotation", "left"),
    [
        ('@SuppressWarnings({"unchecked", "IOResourceOpenedButNotSafelyClosed"})', "unlock start"),
        ('@SuppressWarnings("PMD.CloseResource")', "unlock start"),
        ('@java.lang.SuppressWarnings(value = "squid:S2095")', "unlock start"),
        ('@SuppressWarnings("StreamResourceLeak")', "unlock start"),
        ('@SuppressFBWarnings(value = "OS_OPEN_STREAM", justification = "a")', "unlock start"),
        ('@SuppressWarnings("java:S2222")', "close start"),
        ('@SuppressWarnings("CallToThreadRun")', "close unlock"),
        ('@Named("resource") @SuppressWarnings("PMD.ShortVariable")', "close unlock start"),
    ],
)
def test_a_peers_suppression_waives_only_its_own_kind(annotation, left):
    found = findings(java("", f"{annotation} class Inner {{ {LEAK} {HELD} {RUN} }}"))
    assert [finding.suggestions[0] for finding in found] == left.split()


def test_a_suppression_on_a_parameter_waives_what_is_assigned_to_it():
    method = 'void g(@SuppressWarnings("%s") Writer out, File file) throws IOException {'
    method += " out = new FileWriter(file); out.write(1); }"
    assert_only_the_fault(java("", method), "resource", "unused")
