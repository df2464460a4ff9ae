"""Resources in fields and callbacks, cleanups that cannot work, and failures that do no harm."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from tests.calls.checking import assert_only_the_fault, java

POOL = "private final ExecutorService crew = Executors.newFixedThreadPool(2); void add(Runnable job) { crew.submit(job); }"
# Each has a gap, what makes it correct, and what makes it a fault.
JAVA = {
    "a field that the teardown forgets": (f"}} {POOL} public void close() {{ %s", "crew.shutdown();", ""),
    "a field in a class without a teardown": (f"}} {POOL} void %s() {{", "report", "dispose"),
    "a field that ends with its maker": ("} private Connection link; private Statement query; A(Connection given) throws Exception { link = given; query = link.createStatement(); } public void close() throws Exception { %s", "link.close();", ""),
    "a connection that its giver closes": ("Connection link = Db.fetch(); try { Statement query = link.createStatement(); query.execute(text); } finally { %s }", "Db.closeConnection();", "Db.closeLog();"),
    "a stream whose process lives on": ("} Process child; Feed open() { return null; } void a() { try (Feed feed = open()) { } } void b() { Feed feed = open(); %s", "child = feed.getProcess();", "feed.skip(1);"),
    "a failure that ends the program": ("try { Reader in = new FileReader(file); in.read(); in.close(); } catch (IOException e) { System.%s; }", "exit(1)", "gc()"),
    "a question that does not fail": ("try { Connection link = DriverManager.getConnection(text); link.%s; link.close(); } catch (SQLException e) { warn(e); }", "isClosed()", "setSchema(text)"),
    "a running timer takes settings, and a thread not": ("%s job = find(); job.start(); job.%s(false);", ("javax.swing.Timer", "setRepeats"), ("Thread", "setDaemon")),
    "a child's output": ("%s source = find(); return new BufferedReader(new InputStreamReader(source.getInputStream())).readLine();", "Process", "URLConnection"),
    "a parameter that is set too late": ("Connection link = find(); try (PreparedStatement update = link.prepareStatement(text)) { %s }", "update.setInt(1, 1); update.executeUpdate();", "update.executeUpdate(); update.setInt(1, 1);"),
    "an archive without its end": ("ByteArrayOutputStream sink = find(); java.util.zip.GZIPOutputStream zip = new java.util.zip.GZIPOutputStream(sink); zip.write(bytes); %s return sink;", "zip.finish();", ""),
    "a service that outlasts its user": ("} android.location.LocationManager places; void onCreate() { places = %s; places.requestLocationUpdates(a, b, c, this);", "new LocationManager()", "getSystemService(a)"),
}  # fmt: skip
JAVASCRIPT = {
    "a connection that a callback is given": ("pool.getConnection((poolError, link) => { link.query(sql, (error, rows) => { %s done(rows); }); });", "link.release();", ""),
    "a callback that is given the release too": ("pool.connect((error, link, done) => { link.query(sql, () => %s); });", "done()", "report()"),
    "a connection that a promise gives": ("pool.connect().then((link) => { return %s; });", "link", "link.query(sql)"),
    "a chain that starts without arguments": ("function f(key) { redis.multi().incr(key).expire(key, 9)%s; }", ".exec()", ""),
    "a transaction in a template": ("async function f(link) { await link.query(`BEGIN`); link.query(sql); %s }", "link.query(`COMMIT`);", ""),
    "a session that only ends": ("async function f() { const unit = await db.startSession(); try { unit.startTransaction(); await save(); %s } finally { await unit.endSession(); } }", "await unit.commitTransaction();", ""),
    "a page that ends with its browser": ("async function f(browser) { const tab = await browser.newPage(); await tab.goto(url); %s }", "await browser.close();", ""),
    "a channel that is closed in place of its connection": ("import amqp from 'amqplib'; async function f() { const link = await amqp.connect(url); const queue = await link.createChannel(); await %s.close(); }", "link", "queue"),
    "a default export under another name": ("import Store from 'ioredis'; async function f() { const store = new Store(process.env.URL); await store.del(key); %s }", "await store.quit();", ""),
    "a cleanup that is called at once": ("useEffect(() => { const tick = setInterval(poll, 9); return %sclearInterval(tick); }, [poll]);", "() => ", ""),
    "a listener that is removed from another target": ("useEffect(() => { window.addEventListener('keyup', track); return () => %s.removeEventListener('keyup', track); }, [track]);", "window", "document"),
    "a listener that is bound anew": ("class A { componentDidMount() { window.addEventListener('keyup', this.track%s); } componentWillUnmount() { window.removeEventListener('keyup', this.track); } }", "", ".bind(this)"),
    "a timeout whose handle is kept": ("useEffect(() => { %ssetTimeout(search, 9); }, [search]);", "", "const wait = "),
    "a handle whose namesake is returned": ("function other(tick) { return tick; } useEffect(() => { const tick = setInterval(poll, 9); %s }, [poll]);", "return () => clearInterval(tick);", ""),
    "an animation without an end": ("useEffect(() => { function step() { %s draw(); requestAnimationFrame(step); } step(); }, [draw]);", "if (isDone()) return;", ""),
    "a start that its stop does not undo": ("class A { start() { window.addEventListener('keyup', this.track); } %s() { this.isOn = false; } }", "pause", "stop"),
    "an object URL that goes into a text": ("function f(blob) { const url = URL.createObjectURL(blob); %s }", "return `<a href=${url}>`;", "link.href = url;"),
    "a waiver in a broken chain": ("pool\n.getConnection((error, link) => { // %s\n link.query(sql); });", "NOSONAR", "for now"),
    "a listener whose event is a constant": ("const RESIZE = 'resize'; function Panel() { const [width, setWidth] = useState(0); useEffect(() => { window.addEventListener(RESIZE, () => %s(window.innerWidth)); }, []); }", "log", "setWidth"),
    "a handler that takes its error apart": ("app.use(function ({ message, status }, req, res, next) { if (status) { res.send(message); } else { %s; } });", "next()", "log(req.url)"),
    "a route that never answers": ("app.delete(path, async (req, res) => { %sawait remove(req.params.id); });", "return ", ""),
    "a callback that gives up": ("app.get(path, (req, res) => { db.query(sql, (error, rows) => { if (error) { %s return; } res.json(rows); }); });", "res.sendStatus(500);", "log(error);"),
    "a rejection that is only logged": ("app.get(path, (req, res, next) => { find().then((rows) => res.json(rows)).catch((error) => %s(error)); });", "next", "log"),
}  # fmt: skip


@pytest.mark.parametrize(("body", "correct", "faulty"), JAVA.values(), ids=JAVA)
def test_only_the_fault_is_reported_in_java(body, correct, faulty):
    assert_only_the_fault(java(body), correct, faulty)


@pytest.mark.parametrize(("source", "correct", "faulty"), JAVASCRIPT.values(), ids=JAVASCRIPT)
def test_only_the_fault_is_reported_in_javascript(source, correct, faulty):
    assert_only_the_fault(source, correct, faulty, "javascript")
