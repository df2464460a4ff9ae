"""Stated protocols, each as correct code beside the fault. No case repeats those in `cases`."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from naturalize.analysis.calls.stated.entries import managed_entry, read_entry
from naturalize.analysis.summary import call_summary
from naturalize.errors import NaturalizeError
from naturalize.languages import parse
from naturalize.project.config_file import read_config
from naturalize.semantic.habits import Habits
from tests.calls.checking import MODELS, assert_only_the_fault, findings, java, repaired

FIELDS = "javax.sql.DataSource source; final Lock gate = new ReentrantLock(); Connection link;"

# Each has a gap, what makes it correct, what makes it a fault, and the first suggestion.
JAVA = {
    "a chain": ("%s", "try (var rows = Files.lines(file.toPath())) { return rows.count(); }", "return Files.lines(file.toPath()).skip(1).count();", "close"),
    "a connection under its statement": ("Connection one = source.getConnection(); try (var s = one.prepareStatement(text)) { s.execute(); } %s", "finally { one.close(); }", "", "close"),
    "an update never run": ("try (PreparedStatement s = link.prepareStatement(text)) { s.setString(1, text); %s }", "s.executeLargeUpdate();", "", "executeUpdate"),
    "a batch never run": ("try (Statement s = link.createStatement()) { s.addBatch(text); %s } return 1;", "s.executeBatch();", "note(text);", "executeBatch"),
    "only a rollback": ("link.setAutoCommit(false); try (var s = link.createStatement()) { s.execute(text); %s } catch (SQLException e) { link.rollback(); }", "link.commit();", "", "commit"),
    "rows read in place": ("try (Statement s = link.createStatement(); ResultSet rows = s.executeQuery(text)) { %s return rows.getString(1); }", "if (!rows.next()) return null;", "", "next"),
    "a caught exception": ("try { OutputStream out = new FileOutputStream(file); %s } catch (IOException e) { warn(e); }", "try { out.write(bytes); } finally { out.close(); }", "out.write(bytes); out.close();", "close"),
    "a lock around what throws": ("gate.lock(); %s gate.unlock();", "text = text.trim();", "Files.delete(file.toPath());", "unlock"),
    "a tried lock": ("if (gate.tryLock()) { text = text.trim(); %s }", "gate.unlock();", "", "unlock"),
    "a recorder": ("var tape = new android.media.MediaRecorder(); tape.setOutputFile(text); %s return tape;", "tape.prepare(); tape.start();", "tape.start(); tape.prepare();", "prepare"),
    "a pool after its shutdown": ("ExecutorService crew = shared(); %s", "crew.submit(job); crew.shutdown();", "crew.shutdown(); crew.submit(job);", "shutdown"),
    "a body after the close": ("okhttp3.Response reply = client.newCall(text).execute(); %s", "text = reply.body().string(); reply.close();", "reply.close(); text = reply.body().string();", "close"),
    "a wake lock": ("android.os.PowerManager.WakeLock awake = power.newWakeLock(1, text); awake.acquire(); text = text.trim(); %s", "awake.release();", "", "release"),
    "a receiver": ("registerReceiver(battery, filter); registerReceiver(screen, filter); } void onDestroy() { unregisterReceiver(screen); %s", "unregisterReceiver(battery);", "", "unregisterReceiver"),
    "a helper that opens": ("Reader in = manual(file); in.read(); %s } Reader manual(File file) throws Exception { return new FileReader(file);", "in.close();", "", "close"),
}  # fmt: skip
IMPORTS = (
    'import https from "node:https"; import pool from "./db"; import puppeteer from "puppeteer";\n'
)
JAVASCRIPT = {
    "an imported pool": ("async function f(id) { const link = await pool.connect(); try { await link.query(id); } finally { %s } }", "link.release();", "", "release"),
    "a pool in a field": ("class A { async f(id) { const link = await this.pool.getConnection(); %s } }", "try { await link.execute(id); } finally { link.release(); }", "await link.execute(id); link.release();", "release"),
    "used in callbacks": ("async function f(ids) { const link = await pool.connect(); await link.query(1); %s }", "return () => link.query(2);", "await Promise.all(ids.map((id) => link.query(id)));", "release"),
    "no rollback": ('async function f(link) { await link.query("BEGIN"); try { await link.query(sql); await link.query("COMMIT"); } catch (e) { %s throw e; } }', 'await link.query("ROLLBACK");', "", 'query("ROLLBACK")'),
    "a transaction in options": ("async function f(row) { const unit = await sequelize.transaction(); await Row.create(row, { transaction: unit }); %s }", "return unit;", "", "commit"),
    "a page that is returned": ("async function f(url) { const chrome = await puppeteer.launch(); const tab = await chrome.newPage(); await tab.goto(url); %s }", "return tab;", "", "close"),
    "a driver": ("async function f(url) { const fox = await new Builder().forBrowser('firefox').build(); try { await fox.get(url); } finally { %s } }", "await fox.quit();", "", "quit"),
    "a command after quit": ("import { createClient } from 'redis'; async function f(key) { const store = createClient(); await store.connect(); %s }", "await store.del(key); await store.quit();", "await store.quit(); await store.del(key);", "quit"),
    "a request": ("function f(options) { const call = https.request(options); call.write(1); %s }", "upload.pipe(call);", "", "end"),
    "a status alone": ("app.get(path, (req, res) => { if (!req.user) { res.status(401)%s; return; } res.json(1); });", ".end()", "", "end"),
    "a head written in a callback": ("function serve(res, file) { file.on('open', () => { res.writeHead(200); }); %s }", "file.pipe(res);", "", "end"),
    "a catch that only logs": ("app.post(path, async (req, res, next) => { try { res.json(await save(req)); } catch (e) { %s } });", "next(e);", "console.log(e);", "send"),
    "two responses": ("app.get(path, (req, res) => { %s res.redirect(home); });", "res.cookie(a, b);", "res.sendStatus(204);", "sendStatus"),
    "an Angular timer": ("class A { ngOnInit() { this.tick = setInterval(() => this.poll(), 50); } %s }", "ngOnDestroy() { clearInterval(this.tick); }", "", "clearInterval"),
    "a Vue listener": ('onMounted(() => { document.addEventListener("keyup", onKey); }); onUnmounted(() => document.removeEventListener(%s));', '"keyup", onKey', '"keydown", onKey', "removeEventListener"),
    "a listener that is not the one added": ('useEffect(() => { window.addEventListener("scroll", track); return () => window.removeEventListener("scroll", %s); });', "track", "() => track()", "removeEventListener"),
    "a listener for once": ('useEffect(() => { window.addEventListener("load", track%s); }, [track]);', ", { once: true }", "", "removeEventListener"),
    "a socket": ('useEffect(() => { feed.on("quote", show); %s }, [show]);', "return () => feed.disconnect();", "", "off"),
    "an async effect": ("useEffect(%s() => { const tick = setInterval(poll, 50); return () => clearInterval(tick); }, [poll]);", "", "async ", "clearInterval"),
    "a subscription": ("class A { ngOnInit() { this.user$%s.subscribe(show); } }", ".pipe(takeUntil(this.gone))", "", "unsubscribe"),
    "an object URL": ("function f(blob) { link.href = URL.createObjectURL(blob); link.click(); %s }", "URL.revokeObjectURL(link.href);", "", "revokeObjectURL"),
}  # fmt: skip


def suggested(source, dialect="java", **more):
    return [finding.suggestions[0] for finding in findings(source, dialect, **more)]


@pytest.mark.parametrize(("body", "correct", "faulty", "call"), JAVA.values(), ids=JAVA)
def test_only_the_java_fault_is_reported(body, correct, faulty, call):
    assert suggested(java(body % correct, FIELDS)) == []
    assert suggested(java(body % faulty, FIELDS)) == [call]


@pytest.mark.parametrize(("body", "correct", "faulty", "call"), JAVASCRIPT.values(), ids=JAVASCRIPT)
def test_only_the_javascript_fault_is_reported(body, correct, faulty, call):
    assert suggested(IMPORTS + body % correct, "typescript") == []
    assert suggested(IMPORTS + body % faulty, "typescript") == [call]


def test_an_exception_path_names_what_throws_and_stops_no_commit():
    source = java("gate.lock();\n    Files.delete(file.toPath());\n    gate.unlock();", FIELDS)
    (finding,) = findings(source)
    assert finding.message == "`unlock()` is not called on `gate` if `delete()` at line 5 throws"
    assert not finding.may_block
    assert "} finally {\n      gate.unlock();" in repaired(source, finding)


def test_the_evidence_says_when_it_rests_on_documentation():
    (finding,) = findings("useEffect(() => { setInterval(poll, 50); }, [poll]);", "javascript")
    assert finding.evidence[0].startswith("by the documentation of")


def test_a_hook_that_lacks_its_cleanup_is_one_finding():
    source = 'useEffect(() => { feed.on("a", show); feed.on("b", show); }, [show]);'
    assert len(findings(source, "javascript")) == 1


def index_of(source, dialect="java"):
    return Habits.merged([call_summary(parse(source.encode(), dialect), MODELS, False)])


def test_a_helper_in_another_file_returns_it_open_or_shared():
    use = java("Connection one = Database.getConnection(); one.setReadOnly(true);")
    helper = "import java.sql.*; class Database { static Connection only; static Connection getConnection() throws Exception { return %s; } }"
    assert suggested(use, habits=index_of(helper % 'DriverManager.getConnection("a")')) == ["close"]
    assert suggested(use, habits=index_of(helper % "only")) == []


@pytest.mark.parametrize(
    ("argument", "expected"),
    [("text", []), ('"1 2"', []), ("new File(text)", ["close"])],
)
def test_what_a_helper_returns_is_managed_by_the_type_of_its_argument(argument, expected):
    members = f"""Scanner scan(String text) throws Exception {{ return new Scanner({argument}); }}
    void skip(String text) throws Exception {{ try (Scanner in = scan(text)) {{ in.next(); }} }}"""
    assert suggested(java("Scanner in = scan(text); return in.nextLine();", members)) == expected


def test_a_helper_in_another_file_borrows_or_takes():
    use = java("InputStream in = new FileInputStream(file); Digests.absorb(in);")
    helper = "import java.io.*; class Digests { static void absorb(InputStream in) throws Exception { in.read(); %s } }"
    assert suggested(use, habits=index_of(helper % "")) == ["close"]
    assert suggested(use, habits=index_of(helper % "in.close();")) == []


def config(folder, text):
    (folder / ".naturalize.yaml").write_text(text)
    return read_config(folder / ".naturalize.yaml").settings.protocols


def test_a_config_states_protocols_and_what_is_managed(tmp_path):
    own = config(
        tmp_path,
        "protocols:\n  - result-of: Vault.borrow\n    release: giveBack\nmanaged: [Tenants.lease]\n",
    )
    assert own == (
        read_entry({"result-of": ["Vault.borrow"], "release": ["giveBack"]}),
        managed_entry("Tenants.lease"),
    )
    use = java("Key key = vault.borrow(); key.turn(1); %s", "Vault vault;")
    assert findings(use % "") == findings(use % "key.giveBack();", protocols=own) == []
    (finding,) = findings(use % "", protocols=own)
    assert finding.evidence == ("by this project's config, such an object gets `giveBack`",)


def test_what_is_managed_needs_no_release():
    use = java("Connection one = source.getConnection(); one.setReadOnly(true);", FIELDS)
    assert suggested(use) == ["close"]
    assert suggested(use, protocols=(managed_entry("source.getConnection"),)) == []


@pytest.mark.parametrize(
    "use",
    [
        "function f(pool) { pool.connect((err, link) => { link.query('x'); }); }",
        "class A { async f() { this.link = await pool.connect(); this.link.query('x'); } destroy() { log(); } }",
    ],
)
def test_what_is_managed_needs_no_release_in_a_callback_or_a_field(use):
    assert suggested(use, "javascript") == ["release"]
    assert suggested(use, "javascript", protocols=(managed_entry("pool.connect"),)) == []


@pytest.mark.parametrize(
    "use",
    [
        "function f(id) { lock(id); // %s\n if (gone(id)) { return; } work(id); unlock(id); }",
        "function Box({ fit }) { useEffect(() => { window.addEventListener('resize', fit); // %s\n }, [fit]); }",
    ],
)
def test_another_linters_suppression_covers_a_pair_and_a_listener(use):
    assert_only_the_fault(use, "NOSONAR", "for now", "javascript")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("protocols:\n  - after: lock\n", ":2: a protocol needs exactly one of"),
        ("protocols:\n  - release: unlock\n", "`release` needs `result-of` or `after`"),
        ("protocols:\n  - after: lock\n    relase: unlock\n", "did you mean `release`"),
        (
            "protocols:\n  - after: lock\n    then: unlock\n    in: run\n",
            "`in` does not go with `then`",
        ),
        ("managed: [a b]\n", "`a b` is not a call"),
    ],
)
def test_a_mistake_in_a_protocol_is_named(tmp_path, text, message):
    with pytest.raises(NaturalizeError, match=message):
        config(tmp_path, text)


def test_a_handler_of_errors_may_hand_on_its_request_but_not_just_the_error():
    use = "app.use((err, req, res, next) => { if (err.status) { res.send('no'); } else { report(%s); } });"
    assert_only_the_fault(use, "req", "err", "javascript")


@pytest.mark.parametrize("before", ["", "\ufeff", "\u00a0"])
def test_a_stated_name_may_have_any_letter(before):
    own = (read_entry({"result-of": ["baño.grab"], "release": ["shut"]}),)
    use = f"{before}baño.grab().then((key) => {{ key.turn(1); }});"
    assert suggested(use, "javascript", protocols=own) == ["shut"]


def test_a_need_that_only_a_wildcard_names_is_reported():
    entry = {"result-of": ["Vault.borrow"], "call": ["turn"], "needs": ["unlock*"]}
    use = java("Key key = vault.borrow(); %s key.turn(1);", "Vault vault;")
    assert suggested(use % "key.unlockAll();", protocols=(read_entry(entry),)) == []
    assert suggested(use % "", protocols=(read_entry(entry),)) == ["unlock"]


def test_what_is_excused_in_a_helper_is_excused_in_its_caller():
    own = (
        read_entry({"result-of": ["Vault.borrow"], "release": ["giveBack"], "unless": ["keep"]}),
    )
    helper = "Vault vault; Badge take() { Badge key = vault.borrow(); key.%s(1); return key; }"
    source = java("Badge key = take(); key.turn(1);", helper)
    assert len(findings(source % "polish", protocols=own)) == 1
    assert findings(source % "keep", protocols=own) == []


def test_a_stated_argument_may_have_a_dot():
    own = (read_entry({"after": ["db.query(app.lock)"], "release": ["query(app.unlock)"]}),)
    source = "async function f(db) { await db.query(`app.lock`); await work(1); await more(2); }"
    (finding,) = findings(source, "javascript", protocols=own)
    assert finding.suggestions == ("query(app.unlock)",)


def test_a_call_that_shows_its_argument_gets_no_more_parentheses():
    own = (read_entry({"after": ["watch"], "undo": ["setActive(false)"], "in": ["useEffect"]}),)
    source = "function W({ bus, f }) { useEffect(() => { bus.watch(f); }, [f]); }"
    (finding,) = findings(source, "javascript", protocols=own)
    assert finding.message.endswith("has no matching `setActive(false)`")


def test_a_call_that_shows_its_argument_is_not_written_as_a_fix():
    own = (read_entry({"result-of": ["Vault.borrow"], "release": ["send(BYE)"]}),)
    source = 'async function f() { const line = Vault.borrow(); await line.write("x"); }'
    (finding,) = findings(source, "javascript", protocols=own)
    assert not finding.fixes


@pytest.mark.parametrize(
    ("wait", "mode", "count"), [("await", "WRITE", 1), ("", "WRITE", 0), ("await", "READ", 0)]
)
def test_a_field_is_held_to_the_whole_pattern(wait, mode, count):
    entry = {"result-of": ["await Vault.grab"], "release": ["giveBack"], "with": ["mode(WRITE)"]}
    source = f"class A {{ #box; async start() {{ this.#box = {wait} Vault.grab(); this.#box.mode('{mode}'); }} close() {{ done(); }} }}"
    assert len(findings(source, "javascript", protocols=(read_entry(entry),))) == count


@pytest.mark.parametrize(("wait", "count"), [("await", 1), ("", 0)])
def test_a_registration_is_held_to_its_await(wait, count):
    own = (read_entry({"after": ["await bus.watch"], "undo": ["unwatch"], "in": ["useEffect"]}),)
    source = (
        f"function W({{ bus, f }}) {{ useEffect(async () => {{ {wait} bus.watch(f); }}, [f]); }}"
    )
    assert len(findings(source, "javascript", protocols=own)) == count


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("done(link || null)", []),
        ("done(link ?? null)", []),
        ("done(!err && link)", []),
        ("done(link && 1)", ["release"]),
        ("if (err || link) done()", ["release"]),
        ("link || done()", ["release"]),
    ],
)
def test_an_operand_that_is_the_value_of_the_whole_is_handed_on(use, expected):
    source = (
        f"function f(pool, done) {{ pool.connect((err, link) => {{ link.query('x'); {use}; }}); }}"
    )
    assert suggested(source, "javascript") == expected


def test_an_empty_first_branch_is_the_path_without_a_response():
    source = "app.get('/a', (req, res) => { if (req.query.a); else res.send('x'); });"
    (finding,) = findings(source, "javascript")
    assert finding.message.endswith("on this path") and finding.start == source.index("; else")


@pytest.mark.parametrize(
    "use",
    [
        "function f() { const box = vault.borrow(); box.read(1); }",
        "vault.borrow().then((box) => { box.read(1); });",
        "function getBox() { const box = vault.borrow(); return box; } function f() { const box = getBox(); box.read(1); }",
        "useEffect(() => { vault.watch(show); }, [show]);",
    ],
)
def test_a_call_that_is_spelled_out_is_suggested_before_a_wildcard(use):
    calls = ["give*", "giveBack"]
    own = (
        read_entry({"result-of": ["vault.borrow"], "release": calls}),
        read_entry({"after": ["vault.watch"], "undo": calls, "in": ["useEffect"]}),
    )
    (finding,) = findings(f'const vault = require("vault"); {use}', "javascript", protocols=own)
    assert finding.suggestions == ("giveBack",)
    assert "`giveBack`" in finding.evidence[-1]


@pytest.mark.parametrize(
    ("keys", "correct", "faulty"),
    [
        ({"release": ["giveBack", "discard"]}, "box.discard();", ""),
        ({"release": ["send(BYE)"]}, 'box.send("BYE");', 'box.send("HI");'),
        ({"release": ["giveBack"], "unless": ["keep"]}, "box.keep();", ""),
        ({"release": ["giveBack"], "views": ["lid"]}, "return box.lid();", ""),
    ],
)
def test_what_a_helper_returns_keeps_its_protocol(keys, correct, faulty):
    own = (read_entry({"result-of": ["vault.borrow"], **keys}),)
    use = """const vault = require("vault");
    function getBox() { const box = vault.borrow(); return box; }
    function f() { const box = getBox(); box.read(1); %s }"""
    assert findings(use % correct, "javascript", protocols=own) == []
    assert len(findings(use % faulty, "javascript", protocols=own)) == 1


def test_what_a_helper_in_another_file_returns_keeps_its_protocol():
    helper = (
        "export async function start() { const chrome = await puppeteer.launch(); return chrome; }"
    )
    habits = index_of(IMPORTS + helper, "javascript")
    use = 'import { start } from "./web"; async function f() { const chrome = await start(); await chrome.newPage(); %s }'
    assert suggested(use % "", "javascript", habits=habits) == ["close"]
    assert suggested(use % "chrome.disconnect();", "javascript", habits=habits) == []
