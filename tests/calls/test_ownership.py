"""Whose an object is, and how long it lives: each correct use beside the fault that it looks like."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from naturalize.analysis.summary import call_summary
from naturalize.languages import parse
from naturalize.semantic.habits import Habits
from tests.calls.checking import MODELS, assert_only_the_fault, findings, java

READ = "InputStream in = new FileInputStream(file);"
# Each has a gap, what makes it correct, and what makes it a fault.
JAVA = {
    "a helper that is named for closing": (f"{READ} in.read(); %s", "Io.silentlyClose(in);", ""),
    "a helper in finally": (f"{READ} try {{ in.read(); }} finally {{ %s }}", "Io.done(in);", ""),
    "the file's own helper, called through its class": (f"{READ} A.%s(in);", "drain", "peek"),
    "a result set whose connection is closed": (
        "Connection link = shared(); DatabaseMetaData about = link.getMetaData(); ResultSet tables = about.getTables(a, b, c, d); tables.next(); %s",
        "link.close();",
        "Pool.keep(link);",
    ),
    "a statement that a helper closes": (
        "Statement query = prepared; ResultSet rows = query.executeQuery(text); rows.next(); %s",
        "Jdbc.closeStatement(query);",
        "",
    ),
    "a socket that is closed through its stream": (
        "Socket peer = new Socket(text, 25); OutputStream out = peer.getOutputStream(); out.write(bytes); %s",
        "out.close();",
        "",
    ),
    "objects written to memory": (
        "%s; ObjectOutputStream out = new ObjectOutputStream(sink); out.writeObject(text); return sink;",
        "ByteArrayOutputStream sink = new ByteArrayOutputStream()",
        "FileOutputStream sink = new FileOutputStream(file)",
    ),
    "a release that only a failure reaches": (
        f"{READ} try {{ in.read(); }} catch (IOException e) {{ in.close(); throw e; }} %s",
        "return in;",
        "return null;",
    ),
    "a buffer that goes to a channel": (
        "java.nio.channels.FileChannel sink = find(); java.nio.ByteBuffer head = java.nio.ByteBuffer.allocate(4); head.putInt(1); %s sink.write(head);",
        "head.flip();",
        "",
    ),
    "a buffer that may be replaced, and not its channel": (
        "java.nio.channels.FileChannel sink = find(); java.nio.ByteBuffer head = java.nio.ByteBuffer.allocate(4); head.putInt(1); if (flag) %s = other(); sink.write(head);",
        "head",
        "sink",
    ),
    "a result that holds it": (f"{READ} return %s;", "Optional.of(in)", "Optional.of(in.read())"),
    "a connection that its holder closes": (
        "Store store = find(); Statement query = store.getConn().createStatement(); ResultSet rows = query.executeQuery(text); rows.next(); %s",
        "store.close();",
        "store.touch(text);",
    ),
    "a stream that a check gives back": (
        "%s;",
        "InputStream in = Objects.requireNonNull(getClass().getResourceAsStream(text)); try (in) { in.read(); }",
        "Objects.requireNonNull(getClass().getResourceAsStream(text))",
    ),
    "an attempt to lock that the caller is told of": (
        "try { %s } catch (InterruptedException e) { report(e); } return false;",
        "return gate.tryLock(9, TimeUnit.SECONDS);",
        "if (gate.tryLock(9, TimeUnit.SECONDS)) { work(); }",
    ),
    "a thread that a factory hands out": (
        "Thread worker = new Thread(task); %s",
        "worker.setName(text + worker.getId()); worker.setDaemon(true); return worker;",
        "worker.setName(text); worker.setDaemon(true);",
    ),
    "a guard in finally": (
        "ServerSocket port = new ServerSocket(0); %s",
        "try { return port.getLocalPort(); } finally { if (!port.isClosed()) port.close(); }",
        "if (flag) return port.getLocalPort(); port.close();",
    ),
    "a request that is set up too late": (
        "HttpURLConnection link = (HttpURLConnection) new URL(text).openConnection(); %s return link;",
        "link.setRequestMethod(text); link.connect();",
        "link.connect(); link.setRequestMethod(text);",
    ),
}
MEMBERS = """Statement prepared; Lock gate;
static void drain(InputStream in) throws IOException { try { in.read(); } finally { in.close(); } }
static void peek(InputStream in) throws IOException { in.read(); }"""
JAVASCRIPT = {
    "an editor that the component makes": (
        "export default { mounted() { %s this.editor.on('change', () => this.save()); } }",
        "this.editor = attach(this.area);",
        "",
    ),
    "the component's own events": (
        "export default { created() { %s.$on('reset', () => this.clear()); } }",
        "this",
        "this.$root",
    ),
    "its own node, in an effect that runs once": (
        "function Field({ onKey }) { const box = useRef(); useEffect(() => { box.current.addEventListener('keydown', onKey); }, [%s]); }",
        "",
        "onKey",
    ),
    "the root of the page": (
        "function %s() { const [width, setWidth] = useState(0); useEffect(() => { window.addEventListener('resize', () => setWidth(innerWidth)); }, []); }",
        "App",
        "Gallery",
    ),
    "a method that is named as a timer": (
        "class Slides { componentDidMount() { %ssetInterval(this.next, 9); } }",
        "this.",
        "",
    ),
    "a stream on standard output": (
        "import fs from 'fs'; function f(path) { const out = fs.createWriteStream(%s); out.write('a'); }",
        "null, { fd: 1 }",
        "path",
    ),
    "a transaction that a choice ends": (
        "async function f(db, ok) { await db.query('BEGIN'); try { await db.query(sql); } finally { await db.query(ok ? %s); } }",
        "'COMMIT' : 'ROLLBACK'",
        "'SELECT 1' : 'SELECT 2'",
    ),
    "a transaction that is called": (
        "async function f() { const trx = await knex.transaction(); try { await trx('a').del(); %s } catch (e) { await trx.rollback(); } }",
        "await trx.commit();",
        "",
    ),
    "a helper that saves and restores for itself": (
        "function dot(pen) { pen.save(); pen.fill(); pen.restore(); } function f(canvas) { const pen = canvas.getContext('2d'); pen.save(); pen.scale(2, 2); dot(pen); %s }",
        "pen.restore();",
        "",
    ),
    "a status that goes with an error": (
        "const login = handle(async (req, res) => { const user = await find(req.body); res.status(401); %s });",
        "throw new Error('No such user');",
        "log.warn(user);",
    ),
    "a helper that is given the whole request": (
        "app.get('/', async (req, res) => { if (req.user) { return res.send(req.user); } await pages.login(%s); });",
        "req",
        "req.query",
    ),
}


@pytest.mark.parametrize(("body", "correct", "faulty"), JAVA.values(), ids=JAVA)
def test_only_the_fault_is_reported_in_java(body, correct, faulty):
    assert_only_the_fault(java(body, MEMBERS), correct, faulty)


@pytest.mark.parametrize(("source", "correct", "faulty"), JAVASCRIPT.values(), ids=JAVASCRIPT)
def test_only_the_fault_is_reported_in_javascript(source, correct, faulty):
    assert_only_the_fault(source, correct, faulty, "javascript")


def project(*sources):
    return Habits.merged(call_summary(parse(s.encode(), "java"), MODELS, False) for s in sources)


def test_a_namesake_of_the_projects_opener_opens_nothing():
    habits = project(
        "import java.io.*; class Vault { static InputStream fetch() throws IOException { return new FileInputStream(new File(path)); } }"
    )
    body = "Parcel parcel = find(); var in = %s.fetch(); in.read();"
    assert findings(java(body % "parcel"), habits=habits) == []
    assert len(findings(java(body % "Vault"), habits=habits)) == 1


def test_a_static_call_names_the_whole_class_of_an_opener():
    habits = project(
        "import java.io.*; class MyStore { static InputStream load(String path) throws IOException { return new FileInputStream(path); } }"
    )
    source = "import org.acme.Store; " + java("var in = %s.load(text); in.read();")
    assert findings(source % "Store", habits=habits) == []
    assert len(findings(source % "MyStore", habits=habits)) == 1


def test_an_import_tells_a_namesake_from_the_known_type():
    source = "import %s; class B { void f() { ResultSet rows = session.execute(query); rows.getFetchSize(); } }"
    careful = "import java.sql.*; class C { void f() throws Exception { ResultSet rows = db.execute(query); try { rows.next(); } finally { rows.close(); } } }"
    habits = project(*[careful] * 12)
    for imported in ("com.datastax.driver.core.ResultSet", "com.datastax.driver.core.*"):
        assert findings(source % imported, habits=habits) == []
    assert len(findings(source % "java.sql.ResultSet", habits=habits)) == 1


def test_a_type_that_is_only_named_after_a_stream_may_end_in_its_own_way():
    source = """class B { Object f() throws Exception {
      BodyInputStream body = client.getObject(key);
      if (body.available() < 9) { return body; } else { %s throw new Failure(key); } } }"""
    assert_only_the_fault(source, "body.abort();", "log.warn(key);")


def test_a_habit_of_closing_does_not_bind_whoever_is_lent_the_object():
    made = "class C { void f() throws Exception { try (Emitter out = new Emitter(sink)) { out.begin(); out.put(a); } } }"
    habits, lent = (
        project(*[made] * 12),
        "class B { Emitter kept; void f(%s) { kept.begin(); kept.put(a); log(a); } }",
    )
    assert findings(lent % "Emitter kept", habits=habits) == []
    assert len(findings(lent % "", habits=habits)) == 1


def test_a_buffer_on_the_heap_is_released_only_where_the_project_does_so():
    source = "import io.netty.buffer.*; class B { void f() { ByteBuf head = Unpooled.buffer(); head.writeByte(1); %s } }"
    assert findings(source % "") == []
    (finding,) = findings(source % "", habits=project(*[source % "head.release();"] * 12))
    assert finding.suggestions[0] == "release"


@pytest.mark.parametrize(
    "body",
    [
        "StringBuilder note = new StringBuilder(); note.append(text);",
        f"{READ} Unknown.copy(in, text);",
        "Connection link = shared(); DatabaseMetaData about = link.getMetaData(); ResultSet tables = about.getTables(a, b, c, d); tables.next();",
    ],
)
def test_dead_code_and_doubtful_owners_stop_no_commit(body):
    assert not any(finding.may_block for finding in findings(java(body)))


@pytest.mark.parametrize("head", ["openLog(id)", "openLog: function (id)", "openLog: (id) =>"])
def test_a_helper_is_followed_however_its_object_holds_it(head):
    source = f"""const fs = require("fs");
    const api = {{
      {head} {{ const fd = fs.openSync(id, "r"); return fd; }},
      run(path) {{ const fd = this.openLog(path); fs.readSync(fd, Buffer.alloc(4), 0, 4, 0); }},
    }};"""
    assert len(findings(source, "javascript")) == 1


def test_an_object_that_is_only_put_into_a_text_can_still_be_released():
    body = "Socket peer = new Socket(text, 25); InputStream in = peer.getInputStream(); %s in.read(); return null;"
    assert len(findings(java(body % 'log("got " + in);'))) == len(findings(java(body % ""))) == 1


@pytest.mark.parametrize("rest", ["", ", String... parts"])
def test_a_helper_has_its_result_type_however_many_arguments_it_takes(rest):
    helper = f"FileInputStream many(File f{rest}) throws IOException {{ return new FileInputStream(f); }}"
    assert len(findings(java("return many(file).read();", helper))) == 1


def test_a_rest_parameter_is_not_the_object_that_it_is_given():
    helper = "void done(Closeable... all) throws IOException { all[0].close(); }"
    assert findings(java(f"{READ} in.read(); done(in); return null;", helper)) == []
