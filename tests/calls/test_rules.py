"""The three rules with the shipped weights. `//!` marks the line of the one expected finding."""

# ruff: noqa: E501 - a case reads best on one line

import re
import tracemalloc

import pytest

from naturalize.languages import parse
from tests.calls.checking import assert_only_the_fault, findings, java, repaired

LOCK = "final ReentrantLock lock = new ReentrantLock();"
QUIETLY = "void finish(Closeable c) { try { c.close(); } catch (IOException e) {} }"

JAVA_FAULTS = [
    (
        "missing-call",
        "release",
        'var tags = new android.media.MediaMetadataRetriever(); //!\n tags.setDataSource("a");',
    ),
    (
        "missing-call",
        "close",
        'var link = java.sql.DriverManager.getConnection("a"); //!\n return link.getMetaData().getURL();',
    ),
    (
        "missing-call",
        "shutdown",
        "var pool = java.util.concurrent.Executors.newFixedThreadPool(2); //!\n pool.submit(job);",
    ),
    ("unusual-call", "unlock", "lock.lock(); try { work(); } finally {\n lock.lock(); //!\n }"),
    (
        "missing-call",
        "close",
        "FileOutputStream out = new FileOutputStream(file); //!\n out.write(bytes);",
    ),
    (
        "missing-call",
        "close",
        "var out = new FileOutputStream(file); //!\n var same = out; same.write(bytes);",
    ),
    (
        "missing-call",
        "close",
        "BufferedReader in = new BufferedReader(new FileReader(file)); //!\n return in.readLine();",
    ),
    (
        "missing-call",
        "close",
        "InputStream in = new FileInputStream(file); //!\n new Properties().load(in);",
    ),
    (
        "missing-call",
        "close",
        "InputStream in = new FileInputStream(file); //!\n if (in.read() < 0) return null;\n in.close();",
    ),
    (
        "missing-call",
        "unlock",
        "lock.lock(); //!\n if (text.isEmpty()) return null;\n work(); lock.unlock();",
    ),
    ("missing-call", "unlock", "lock.lock(); //!\n work();"),
    (
        "missing-call",
        "close",
        "Store store = open();\n Cursor rows = store.queryRows(); //!\n rows.moveToFirst(); store.close();",
    ),
    (
        "missing-call",
        "apply",
        "SharedPreferences.Editor editor = settings.edit(); //!\n editor.putString(text, text);",
    ),
    ("missing-call", "apply", "settings.edit().putString(text, text); //!"),
    ("missing-call", "show", "Toast.makeText(context, text, Toast.LENGTH_SHORT); //!"),
    (
        "missing-call",
        "recycle",
        "TypedArray style = context.obtainStyledAttributes(ids); //!\n style.getColor(0, 0);",
    ),
    (
        "missing-call",
        "find",
        "Matcher match = Pattern.compile(text).matcher(text); //!\n return match.group(1);",
    ),
    (
        "call-order",
        "close",
        "InputStream in = new FileInputStream(file); in.close();\n in.read(bytes); //!",
    ),
    (
        "call-order",
        "init",
        "Cipher cipher = Cipher.getInstance(text);\n byte[] sealed = cipher.doFinal(bytes); //!\n cipher.init(1, key);",
    ),
    ("unusual-call", "start", "Thread worker = new Thread(task);\n worker.run(); //!"),
]
JAVASCRIPT_FAULTS = [
    (
        "missing-call",
        "restore",
        "const context = canvas.getContext('2d'); context.save(); //!\n context.save(); context.stroke(); context.restore();",
    ),
    (
        "missing-call",
        "closeSync",
        "const fd = fs.openSync(path, 'w'); //!\n fs.writeSync(fd, text);",
    ),
    (
        "missing-call",
        "send",
        "const request = new XMLHttpRequest(); //!\n request.open('GET', path);",
    ),
    (
        "missing-call",
        "restore",
        "const context = canvas.getContext('2d');\n context.save(); //!\n context.translate(1, 1); context.fillRect(0, 0, 1, 1);",
    ),
    (
        "unusual-call",
        "restore",
        "const context = canvas.getContext('2d');\n context.save(); context.translate(1, 1);\n context.restor(); //!",
    ),
]
FIELDS = f"{LOCK} {QUIETLY} SharedPreferences settings; Context context; InputStream kept; Connection db;"


def javascript(body):
    return f"import fs from 'node:fs';\nfunction f(path, text, canvas) {{\n  {body}\n}}\n"


@pytest.mark.parametrize(
    ("dialect", "rule", "suggestion", "source"),
    [("java", rule, call, java(body + "\n", FIELDS)) for rule, call, body in JAVA_FAULTS]
    + [("typescript", rule, call, javascript(body)) for rule, call, body in JAVASCRIPT_FAULTS],
    ids=[body for _, _, body in JAVA_FAULTS + JAVASCRIPT_FAULTS],
)
def test_a_fault_is_reported_with_counts_and_a_repair_that_settles_it(
    dialect, rule, suggestion, source
):
    (finding,) = findings(source, dialect)
    assert finding.rule == rule
    assert suggestion in finding.suggestions
    assert source.count("\n", 0, finding.start) == source.count("\n", 0, source.index("//!"))
    assert re.search(r"\d of [\d,]+ uses .* projects?|documentation of", finding.evidence[0])
    # What to do when nothing is found is the author's to say.
    if suggestion == "find":
        assert not finding.fixes
        return
    fixed = repaired(source, finding)
    assert not parse(fixed.encode(), dialect).errors
    assert findings(fixed, dialect) == []


def test_a_file_never_closed_is_an_error_and_becomes_a_resource():
    source = java("FileOutputStream out = new FileOutputStream(file);\n    out.write(bytes);")
    (finding,) = findings(source)
    assert (finding.subject, finding.suggestions[0]) == ("out", "close")
    assert finding.confidence >= 0.9
    expected = (
        "try (FileOutputStream out = new FileOutputStream(file)) {\n      out.write(bytes);\n    }"
    )
    assert repaired(source, finding) == java(expected)


def test_a_parameter_is_known_by_its_calls():
    body = "canvas.save(); canvas.beginPath(); canvas.moveTo(0, 0); canvas.lineTo(1, 1); canvas.ellipse(); canvas.clip();"
    (finding,) = findings(javascript(body), "javascript")
    assert finding.suggestions == ("restore",)


def test_the_path_is_named():
    (finding,) = findings(
        java("lock.lock();\n if (text.isEmpty())\n return null;\n lock.unlock();", LOCK)
    )
    assert finding.message == "`unlock()` is not called on `lock` before the `return` at line 6"


OUT = "FileOutputStream out = new FileOutputStream(file); out.write(bytes);"
SILENT = {
    "closed": f"{OUT} out.close();",
    "closed in finally": "InputStream in = null; try { in = new FileInputStream(file); in.read(); } finally { if (in != null) in.close(); }",
    "a resource": "try (var out = new FileOutputStream(file)) { if (flag) return null; out.write(bytes); }",
    "closed through an alias": f"{OUT} Closeable same = out; same.close();",
    "closed through a wrapper": f"{OUT} try (Writer writer = new OutputStreamWriter(out)) {{ writer.write(text); }}",
    "closed by a helper": f"{OUT} finish(out);",
    "closed by another class": f"{OUT} Streams.closeQuietly(out);",
    "closed through its channel": "FileInputStream in = new FileInputStream(file); try (var channel = in.getChannel()) { channel.size(); }",
    "returned": f"{OUT} return out;",
    "returned in a wrapper": f"{OUT} return new BufferedOutputStream(out);",
    "stored": "kept = new FileInputStream(file); kept.read();",
    "captured": f"{OUT} later(() -> out.close());",
    "kept by a collection": f"{OUT} streams.add(out);",
    "kept by a new object": f"{OUT} new Pump(out).start();",
    "in memory": "OutputStream out = new ByteArrayOutputStream(); out.write(bytes); return out.toString();",
    "a wrapper of memory": "var in = new BufferedReader(new StringReader(text)); return in.readLine();",
    "a wrapper of what is borrowed": "var in = new BufferedReader(new InputStreamReader(kept)); return in.readLine();",
    "a wrapper of standard input": "var in = new BufferedReader(new InputStreamReader(System.in)); return in.readLine();",
    "closed with its maker": "try (Statement s = db.createStatement()) { ResultSet rows = s.executeQuery(text); rows.next(); }",
    "closed when owned": f"{OUT} if (flag) out.close();",
    "locked and unlocked on one condition": "if (text.isEmpty()) lock.lock(); work(); if (text.isEmpty()) { work(); lock.unlock(); }",
    "tried": "if (!lock.tryLock()) return null; try { work(); } finally { lock.unlock(); }",
    "taken back": "lock.unlock(); work(); lock.lock(); work();",
    "commit for apply": "settings.edit().putString(text, text).commit();",
    "a getter after close": "Socket socket = new Socket(text, 80); socket.close(); return socket.getPort();",
    "closed on a path that leaves": f"{OUT} if (flag) {{ out.close(); return null; }} out.write(bytes); out.close();",
    "reopened": f"{OUT} out.close(); out = new FileOutputStream(file); out.write(bytes); out.close();",
    "a thread that is handed on": "Thread hook = new Thread(task); Runtime.getRuntime().addShutdownHook(hook);",
    "a builder's steps in any order": "return new okhttp3.Request.Builder().post(body).url(text).build();",
    "a slice of a buffer": "io.netty.buffer.ByteBuf all = next(); return all.readSlice(4).readInt();",
    "an editor's steps as statements": "var editor = settings.edit(); editor.putLong(text, 1); editor.apply();",
    "a rare getter": "Thread worker = new Thread(task); worker.getContextClassLoader(); worker.start();",
    "an unknown type": "Widget widget = new Widget(file); widget.write(bytes);",
    "addAll for add": "List<String> all = new ArrayList<>(); all.addAll(more()); return all.get(0);",
    "lines for readLine": "try (var in = new BufferedReader(new FileReader(file))) { return in.lines().count(); }",
    "substring for toString": "StringBuilder b = new StringBuilder(); b.append(text); return b.substring(1);",
    "toString for toByteArray": "var out = new ByteArrayOutputStream(); out.write(bytes); return out.toString();",
    "filled by its constructor": "List<String> all = new ArrayList<>(more()); return all.get(0);",
    "concatenated for toString": 'StringBuilder b = new StringBuilder(); b.append(text); return "is " + b;',
}


@pytest.mark.parametrize("body", SILENT.values(), ids=SILENT)
def test_correct_java_is_left_alone(body):
    assert findings(java(body, FIELDS)) == []


def test_an_inherited_overload_may_keep_what_it_is_given():
    caller = "void start(File file) throws Exception { Reader in = new InputStreamReader(new FileInputStream(file)); %s; }"
    assert findings(java("", caller % "start(in)")) == []
    assert [f.subject for f in findings(java("", caller % "in.read()"))] == ["in"]


def test_a_function_that_calls_itself_reaches_no_overload_in_javascript():
    source = "const fs = require('fs'); function dump(path, outer) { const fd = fs.openSync(path, 'w'); fs.writeSync(fd, 'x'); if (!outer) dump(path + 1, fd); }"
    assert [f.subject for f in findings(source, "javascript")] == ["fd"]


@pytest.mark.parametrize(
    "members",
    [
        "void lockAll() { lock.lock(); count++; work(); }",
        "void enter() { work(); lock.lock(); }",
        "void enter() { lock.lock(); work(); } void leave() { lock.unlock(); }",
        "void run() { lock.lock(); work(); leave(); } void leave() { lock.unlock(); }",
    ],
)
def test_a_lock_may_be_released_elsewhere(members):
    assert findings(java("", LOCK + members)) == []


@pytest.mark.parametrize(
    "body",
    [
        "const fd = fs.openSync(path); try { fs.writeSync(fd, text); } finally { fs.closeSync(fd); }",
        "const fd = fs.openSync(path); return fs.createReadStream('', { fd });",
        "const request = new XMLHttpRequest(); request.open('GET', path); later(() => request.send());",
        "const context = canvas.getContext('2d'); context.save(); draw(context); context.restore();",
        "canvas.save(); if (text) canvas.save(); canvas.stroke(); if (text) canvas.restore(); canvas.restore();",
        "const model = load(path); model.save(); model.refresh();",
    ],
)
def test_correct_javascript_is_left_alone(body):
    assert findings(javascript(body), "javascript") == []


def test_a_long_literal_of_hex_digits_takes_little_memory():
    source = java(f'String key = "{"A1B2" * 2500}";')
    findings(java(""), "java")
    tracemalloc.start()
    try:
        assert findings(source, "java") == []
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_leak_is_found_in_a_module_that_is_awaited():
    body = "const fs = await import('fs'); const fd = fs.openSync(path); fs.writeSync(fd, 'a'); %s"
    code = f"async function save(path) {{ {body} }}"
    assert_only_the_fault(code, "fs.closeSync(fd);", "", "javascript")


def test_unlocking_undoes_acquiring():
    code = """function save(row) {
      acquireRow(row); if (!row.ok) { %s return; } write(row); unlockRow(row); log();
    }"""
    assert_only_the_fault(code, "unlockRow(row);", "", "javascript")
