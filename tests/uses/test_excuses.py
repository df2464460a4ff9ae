"""Kinds of false alarm. Each is a file and the rest of its project, and reaches no ranker."""

import pytest

from tests.uses.checking import findings, proposed

LOAD = "async function load(id) { const row = await db.get(id); return row.value; }\n"
SPAN = "function span(start, end) { return end.at - start.at; }\n"


def awaiting(call, times=8):
    return [f"export async function f{n}() {{ await {call}; }}" for n in range(times)]


def using(member, times=30):
    return "".join(f"show({member});" for _ in range(times))


EXCUSES = {
    "ignored-result": {
        "a helper throws what it is given": ["class A { void f(Error e) { rethrow(e); } }"],
        "a lazy collection is loaded": [
            "class Office { List<Office> parts; void load() { this.parts.size(); } }",
            "class Use { void f(List<Office> parts) { " + "show(parts.size());" * 30 + " } }",
        ],
        "the project's namesake has an effect": [
            "function f(tree, depth) { tree.part.trim(depth); }",
            "export class Stack { trim(size) { this.rows.length = size; } }",
        ],
        "a counter is stepped": [
            "class Gate { int open; int enter() { return ++open; } void go() { enter(); } }"
        ],
        "a default that others override": [
            "class Tool { boolean apply() { return false; } void go() { apply(); } }"
        ],
        "a menu's replace": ["function leave(app, route) { app.menu.replace(route); }"],
        "a socket's bind": ["function open(port) { link.bind(port, '127.0.0.1'); }"],
        "a store's filter": ["function narrow(view, terms) { view.store.filter(terms); }"],
        "a map with a named function": ["function mend(x) { x.a = 1; }\nrows.map(mend);"],
        "an iterator moves on": [
            "class Rows { void skip(Iterator<Row> iterator) { iterator.next(); go(); } }"
        ],
        "a builder's last call": [
            "class Line { void add(StringBuilder text) { text.append(1).toString(); } }"
        ],
        "a class is initialised": ["class Codes { void load() { Kind.values(); } }"],
        "a comment says why": [
            "class Day { void sync(Calendar day) {\n// Recomputes.\nday.getTime(); } }"
        ],
        "a loop counts the elements": [
            "class A { void f(Enumeration e) { while (e.hasMoreElements()) { e.nextElement(); } } }"
        ],
        "a read steps its position": [
            "class In { int at; byte take() { return bytes[at++]; } void skip() { take(); } }"
        ],
        "a bind of one address": ["function open(ports) { link.bind(ports.RPC); }"],
        "an error is made to load its class": [
            "class Check { Check() {\n// Is it there?\nnew IllegalStateException(); } }"
        ],
        "a map with a method": [
            "export class Tags { add(t) { go(t); } fill(rows) { rows.map(this.add); } }"
        ],
        "a game's join": ["function enter(game, user) { game.join(user); }"],
        "a parse that checks": ["class V { void check(String t) { Integer.parseInt(t); } }"],
        "a namesake on a typed owner": ["class R { void go(Reservoir pool) { pool.trim(); } }"],
        "a map that deletes": ["function f(keys, seen) { keys.map((k) => delete seen[k]); }"],
        "each is parsed in a try": [
            """class V { void check(String[] parts) {
                try { for (String part : parts) Integer.parseInt(part); } catch (Exception e) { }
            } }""",
            "class W { void f() { " + "show(Integer.parseInt(text));" * 9 + " } }",
        ],
        "alone in a try": ["function check(text) { try { text.trim(); } catch (e) { no(); } }"],
        "a local named as an error's maker": [
            "function edit(ok) { const invalid = () => { shake(); }; if (!ok) { invalid(); } }"
        ],
    },
    "swapped-arguments": {
        "parts of two things": [SPAN + "const gap = (a, b) => span(a.end, b.start);"],
        "a callback sorts the other way": [SPAN + "rows.sort((start, end) => span(end, start));"],
        "an object makes its opposite": [
            """class Test { Op yes; Op no; Test(Op yes, Op no) { go(); }
                Test not() { return new Test(no, yes); } }"""
        ],
        "a counterpart": [SPAN + "function spanBack(start, end) { return span(end, start); }"],
        "the two are compared": [
            SPAN + "function gap(start, end) { if (end < start) { return span(end, start); } }"
        ],
        "a comment says so": [SPAN + "const gap = (start, end) =>\n// swapped\nspan(end, start);"],
        "the owners cross": [SPAN + "const gap = (start, end) => span(start.end, end.start);"],
        "computed from arguments": [SPAN + "const gap = (p, a, b) => span(p.end(a), p.start(b));"],
        "names of one letter": [
            "function isOver(nodeA, nodeB) { go(); }\nconst order = (a, b) => isOver(b, a);"
        ],
        "only a number fits": [
            "function link(from1, from2) { go(); }\nconst f = (tip1, tip2) => link(tip2, tip1);"
        ],
        "a namesake's parameters": [
            SPAN + "const gap = (doc, start, end) => doc.span(end, start);"
        ],
        "a recursion moves between places": [
            """function carry(src, mid, dst) { go(); }
            function solve(src, mid, dst) { carry(src, dst, mid); carry(mid, src, dst); }"""
        ],
        "one parameter's name holds the other's": [
            "function put(propType, prop) { go(); }\nconst f = (type) => put(Kinds.MY_PROP, type);"
        ],
        "only a letter fits": [
            "function witness(pA, pB) { go(); }\nconst f = (tipA, tipB) => witness(tipB, tipA);"
        ],
        "a gap between two things": [SPAN + "go(span(headEnd, tailStart));"],
        "a descending sort": ["rows.sort((b, a) => a.size - b.size);"],
        "a library's order of values": ["shoot(path, (result, err) => { report(result, err); });"],
    },
    "unusual-use": {
        "a comment declares a method": ["function Map() {\n/** @type {On}\n*/\nthis.on; }"],
        "a read forces a layout": ["function f(box) { box.offsetHeight; }"],
        "a method's result is kept under its name": [
            """export class Paste { isLive() { return check(); }
            start(app) { this.isLive = app.isLive(); }
            run() { if (this.isLive) { go(); } } }"""
        ],
        "a namesake on another owner": [
            "export const left = (teams) => teams.filter((team) => !team.isKnockedOut);",
            "export class Cup { isKnockedOut(t) { return t.out; } f() { this.isKnockedOut(1); } }",
        ],
        "tested and then bound": [
            "export class L { tag() { return f(); } of() { return this.tag && this.tag.bind(1); } }"
        ],
        "an optional member": [
            "export const known = (member) => (member?.getPhoto ? 1 : 0);",
            "export class Member { getPhoto() { return find(); } }",
        ],
        "an imported constant": [
            "import { limit } from './constants';\nexport const isOver = (n) => n > limit;",
            "export function limit() { return count(); }",
        ],
        "tested and then defined": ["if (!hub.loader) { hub.loader = () => load(); }"],
        "a value that is a function at times": [
            "const draw = (node) => node.type();",
            using("node.type", 40),
        ],
        "a queue's length": [
            "const jobs = { length: count };\nconst idle = () => jobs.length() + items.length();"
        ],
        "declared again as a number": [
            "function f(k) { var t = k.s; go(t.length); var t = 9 - k.n; return t > 3; }"
        ],
        "a match that becomes a number": [
            "function f(h) { h.points = parse(h.points[1]); return h.points > 0; }"
        ],
        "a number or a pair": ["const f = (a) => a.scale === 1 || draw(a.scale[0]);"],
        "a value of any type": [
            "function f(v) { if (n) return v === 0; if (b) return v === false; return v.length; }"
        ],
        "an asserted element": [
            "function f(r) { for (let i = r.ends![0]; i <= r.ends![1]; i++); }"
        ],
    },
    "missing-return": {
        "a helper only ever closes a branch": [
            "function f(job) { if (!job) { out.abort('no job'); } go(job.id); }",
            "function g(a) { if (a) { out.abort('a'); } go(); }" * 4
            + "function h(a) { if (a) { return out.abort('b'); } go(); }",
        ],
        "a method is named for throwing": [
            "function f(ctx, file) { if (!file) { ctx.throw(400); } go(file.size); }",
            "function g(ctx, a) { if (a) { return ctx.throw(1); } go(); }",
        ],
        "a promise is settled again": [
            """const close = (link) => new Promise((resolve, reject) => {
                link.close((err) => { if (err) reject(err); resolve(); });
            });"""
        ],
        "a helper throws": [
            """function refuse(name) { throw new Error(name); }
            function find(name) { const rule = get(name); if (!rule) refuse(name); go(rule.id); }"""
        ],
        "a helper exits": [
            "import { quit } from './quit';\nfunction run(job) { if (!job) quit(); go(job.id); }",
            "export function quit() { process.exit(1); }",
        ],
        "a library's method that nobody returns after": [
            "function f(ctx, game) { if (!game) { ctx.refuse(404); } go(game.players); }"
        ],
        "few calls to go by": [
            "function f(a) { if (a) { emitLine(); } emitLine(); }",
            "function g(a) { if (a) { return emitLine(); } go(); }" * 2,
        ],
        "work is deferred": [
            """function end(error) {
                if (error) { process.nextTick(() => emit(error)); }
                process.nextTick(() => emit('close'));
            }"""
        ],
        "the second parameter is no result": [
            "app.after((err, cb) => { if (err) { show(err); } cb(); });"
        ],
        "the first parameter is no error": [
            "table.update = (added, gone) => { if (added) { keep(added); } go(gone.id); };"
        ],
    },
    "missing-await": {
        "the callee catches its own failures": [
            "import { purge } from './disk';\nasync function f() { await go(); purge(1); go(); }",
            "export async function purge(id) { try { await rm(id); } catch (e) { warn(e); } }",
            *awaiting("purge(1)"),
        ],
        "it is often left to run": [
            "async function f() { modals.dialog(1); }",
            *awaiting("modals.dialog(1)", 20),
            "async function g() { " + "modals.dialog(2);" * 5 + " }",
        ],
        "it is awaited with another": [
            LOAD + "async function f() { const row = load(1); await Promise.all([row, go()]); }"
        ],
        "its type is asked": [
            LOAD + "async function f() { const row = load(1); return row instanceof Promise; }"
        ],
        "handed on where nothing awaits": [LOAD + "function f() { const p = load(1); wrap(p); }"],
        "a delegate of the same name": [
            "async function checkModel(m) { const { ok } = Util.Models.checkModel(m); return ok; }"
        ],
        "a comment says why": [
            "async function f() {\n// In the background.\nmailer.post(1); }",
            *awaiting("mailer.post(1)"),
        ],
        "dropped, and seldom awaited": [LOAD + "async function f() { load(1); go(); }"],
        "a chain with type arguments": [
            "async function f() { const { id } = await db.table<Row>(1).insertRow(2); }",
            *awaiting("db.table(1).insertRow(2)"),
        ],
        "a cast says what it is": [
            "async function f() { const user = jwt.decode(1) as User; go(user.mail); }",
            *awaiting("jwt.decode(1)"),
        ],
        "the whole chain is awaited": [
            "async function f() { go(await tab.pages()[0]); }",
            *awaiting("tab.pages()"),
        ],
        "awaited twice, perhaps needlessly": [
            "async function f() { return listScripts().length; }",
            *awaiting("listScripts()", 2),
        ],
        "used as a value throughout the file": [
            "async function f() { go(Db.getKnex().a); go(Db.getKnex().b); }",
            *awaiting("Db.getKnex()"),
        ],
        "the file's own namesake": [
            "function vetTier(t) { return trim(t); }\nasync function f() { go(vetTier(1).id); }",
            *awaiting("vetTier(1)"),
        ],
        "a logger's promise": [
            "async function f() { try { logger.warn(1); } catch (e) { go(); } }",
            "export class Logger { async warn(text) { await write(text); } }",
            "logger.warn(2);" * 8,
        ],
    },
    "misspelled-member": {
        "a private method": [
            "export class Jar { #chunk() {} chunks() {} fill() { this.#chunk(); this.chunks(); } }"
        ],
        "a class beside its instance": [
            "app.language = new app.Language();",
            using("app.language"),
        ],
        "a plural beside its singular": ["span.setMarks({});", using("span.setMark(1)")],
        "another real word": ["show(transfer.payeeName);", using("transfer.payerName")],
        "a variable is spelled so too": [
            "function f() { const filtex = menu.filtex; }",
            using("menu.filter"),
            using("menu.a + menu.b"),
        ],
        "a library's constant": ["show(Lib.MAXUINT);", using("Lib.MAXINT")],
        "a library's casing": ["color.to_string();"],
        "a wrapper calls its library": [
            "export class Joint { isAwake() { return this.joint.IsAwake(); } }"
        ],
        "two letters from a stranger's name": ["show(router.constrainer);"],
        "an inherited plural": [
            "export class A extends B { f() { this.pubSub = 1; this.pubSubs.push(1); } }"
        ],
        "a trailing mark": ["show(options.table_);", using("options.table")],
        "a case that libraries have": ["t.datetime('born');", using("t.dateTime(1)")],
        "a function of the project": [
            "docs.getManagr();",
            using("docs.getManager(docs.a, docs.b)")
            + "const more = { getManagr() { return 1; } };",
        ],
    },
    "wrong-reference": {
        "a member is asked whether it is a number": ["if (node.key !== node.key) { warn(); }"],
        "the branch without a value is empty": [
            "function f(child) { if (child == null) ; else if (child.tag) { go(child); } }"
        ],
        "a switch is pulsed": ["bot.setState('jump', true); bot.setState('jump', false);"],
        "a result has a message too": ["run((err, data) => { if (!err) { go(data.message); } });"],
        "a value, if there is one": ["const Job = (user) => <p>{user.job && user.job}</p>;"],
        "one thing is compared with two texts": [
            """class Xml { String name; String value; void read(Node node) {
                if ("param-name".equals(node.getNodeName())) { name = node.getText(); }
                else if ("param-value".equals(node.getNodeName())) { value = node.getText(); }
                show(node.getNodeValue());
            } }"""
        ],
        "guards join two things": [
            """class Link { void cut(Node prev, Node next) {
                if (prev != null) { prev.setNext(next); }
                if (next != null) { next.setPrev(prev); }
            } }"""
        ],
        "a guard's message names the other": [
            """class Repo { void check(String id, String url) {
                if (id == null) { throw new Invalid("no id"); }
                if (url == null) { throw new Invalid("no url for " + id); }
            } }"""
        ],
        "a second guard undoes the first": [
            """class Pen { void draw(Canvas g, Font font, Font old) {
                if (font != null) { g.setFont(font); }
                g.write();
                if (font != null) { g.setFont(old); }
            } }"""
        ],
        "a total takes the parameter too": [
            """class Due { Money feeDue; Money totalDue; void add(Money feeDue) {
                this.feeDue = this.feeDue.plus(feeDue);
                this.totalDue = this.totalDue.plus(feeDue);
            } }"""
        ],
        "an origin is subtracted from both ends": [
            """function f(start, end, partStart, partEnd) {
                if (end > partEnd) { return; }
                return measure(start - partStart, end - partStart);
            }"""
        ],
        "a table has aliases": [
            "const kinds = { png: 'png', jpeg: 'jpeg', jpg: 'jpeg', gif: 'gif' };"
        ],
        "a getter of an inner class": [
            """class Page { String fontSize;
                enum Font { BIG; String size; String getFontSize() { return size; } } }"""
        ],
        "a member is cleared and then set": ["function f(box, t) { box.text = ''; box.text = t; }"],
        "flags are set one by one": ["function f(h) { h.setFlag(Flags.QR); h.setFlag(Flags.AA); }"],
        "a recursion with another value": [
            """class Rows { @Override public int[] fill(int[] into) {
                if (into.length > 9) { return into; }
                into = new int[10];
                return fill(into);
            } }"""
        ],
        "a test for a number": ["const isNumber = (a) => a >= a && !(a !== a);"],
        "something is read twice": ["const step = (input) => input.read() - input.read();"],
        "a parser takes two": [
            "function f(p) { if (!p.eat('.')) { return; } if (!p.eat('.')) { return; } go(); }"
        ],
        "a missing field is made by a call": [
            "class Lazy { Db db; void use() { if (db == null) { open(); db.start(); } } }"
        ],
        "a missing value is asked with care": ["function f(u) { if (!u) { warn(u?.name); } }"],
        "a setter with a letter outside ASCII": [
            """class M { void copy(A from, A to) { to.setId(from.getId());
                to.setOrt(from.getOrt()); to.setÄnderung(from.getDatum()); } }"""
        ],
        "a cast": ["class Box { double w; void round() { w = (int) w; } }"],
        "a chain spells out its cases": ["const f = (n) => n.a ? n.name : n.b ? n.id : n.id;"],
        "a choice narrows a type": ["const f = (d) => d instanceof Blob ? wrap(d) : wrap(d);"],
        "a getter gives a constant": [
            "class Kinds { static Set ALL; Set names; static Set javaNames() { return ALL; } }"
        ],
        "one value for two slots": [
            "const f = (row) => ({ key: row.key, id: row.key, title: name(row.id) });"
        ],
        "a field holds the parameter": [
            "class Mx { Name name; Name to; Mx(Name name) { this.to = name; this.name = to; } }"
        ],
        "a variable is still being declared": [
            """const { now } = run(() => { const at = time(); return { at: at, now: at }; });"""
        ],
        "a guard sets what it tests": [
            """class Top { Frame of(Frame top) { if (top == null) {
                Frame frame = next();
                if (top == null) { top = frame; }
            } return top; } }"""
        ],
        "a guard on a variable of another type": [
            """class Text { Caret caret; Part caretPart; void stop() {
                if (caret != null) { caret.hide(); }
                if (caretPart != null) { caret.cancel(); }
            } }"""
        ],
        "an unused parameter beside a field": [
            "class Info { Object data; Object get(Object initData) { return data; } }"
        ],
        "an unused local of the same type": [
            "class Run { void go(int firstSlice) { int slices = count(); step(firstSlice); } }"
        ],
        "an element is read by its index": [
            "const f = (types) => types.map((type, i) => decode(types[i]));"
        ],
        "an object with a forEach": [
            "function f(req) { req.headers = {}; req.forEach((key) => { req.headers[key] = 1; }); }"
        ],
        "both counters are stepped": [
            """function f(n) { for (let at = 0; at < n; ) {
                for (let word = 0; at < n; word++, at += 4) { mix(word); }
            } }"""
        ],
        "a table's row": [
            """function f(edges, n) { for (let i = 0; i < n; i++) {
                for (let j = 0; j < edges.length; j++) { go(edges[i][j]); }
            } }"""
        ],
        "an alias of a constant": [
            "class Log { static int ERROR = Levels.ERROR;\nstatic int LEVEL = Levels.ERROR; }"
        ],
        "a word that is in both lines' names": [
            """function f(minA, minB, maxA, maxB) { go(maxA, maxB);
                const min = Math.min(minA, minB);
                const max = Math.max(minA, minB);
                return [min, max];
            }"""
        ],
        "the keys of one table serve both": [
            """function f(from, to, fromKeys, toKeys, i) { go(toKeys);
                const fromValue = from[fromKeys[i]];
                const toValue = to[fromKeys[i]];
            }"""
        ],
        "another hook is given the same value": [
            """function f(hooks, result, match) { go(match);
                if (hooks.onResult) { hooks.onResult(result); }
                if (hooks.onMatch) { hooks.onMatch(result); }
            }"""
        ],
        "an origin serves both lines": [
            """function f(a, geneStart, geneEnd) { go(geneEnd);
                const left = { start: a.start - geneStart, end: a.end - geneStart };
                return left;
            }"""
        ],
        "a second attempt": [
            """class Pen { @Override public void setInk(Ink ink) {
                try { put(ink); } catch (Overflow e) { grow(); setInk(ink); }
            } }"""
        ],
        "a callback avoids shadowing": [
            "function f(field) { bind(field, (field2, value) => save(field, value)); }"
        ],
        "a getter is named for a meaning": [
            "class Game { String color; String ink; String getColor() { return ink; } }"
        ],
        "an unused reject": [
            """function f(callback) { callback(0); callback(0); callback(0); callback(0);
                return new Promise((resolve, reject) => { callback(1); resolve(1); }); }""",
            "reject(1);" * 9,
        ],
        "a rotation by hand": [
            "class B { void turn(Bot b, int x, int y) { b.setX(9 - y); b.setY(x); } }"
        ],
        "a function tests the type": ["const f = (e) => isChunk(e) ? path(e) : path(e);"],
        "the second value is made from the owner": [
            "function f(t) { t.text = fromTable(t); t.text = fromList(t); }"
        ],
        "a method is asked again": [
            """async function f(imageLoader) {
                if (imageLoader.isGone()) { return; }
                const image = await load();
                if (imageLoader.isGone()) { return; }
            }"""
        ],
        "a lambda is given the same key": [
            "class C { void f(String key) { all.computeIfAbsent(key, sameKey -> make(key)); } }"
        ],
        "a mapping between two models of one name": [
            "class M { void map(api.Trip from, db.Trip to) { to.setFare(from.getFare());"
            " to.setSeats(from.getSeats()); to.setPlate(from.getVehicle()); } }",
            "class Trip { void setPlate(String plate) {} String getPlate() { return plate; } }",
        ],
        "a member is tested for": ["function f(req, res) { if (req.locals) { go(req.locals); } }"],
    },
}


@pytest.mark.parametrize(("rule", "kind"), [(r, kind) for r in EXCUSES for kind in EXCUSES[r]])
def test_it_is_no_candidate(rule, kind):
    assert not proposed(rule, *EXCUSES[rule][kind])


def test_letters_across_two_words_do_not_speak_of_an_exchange():
    code = """function listUsers(username, password, perPage) {}
    export function show(username, password) { listUsers(password, username, 10); }"""
    assert [finding.rule for finding in findings(code)] == ["swapped-arguments"]


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("undocumented sundown superpower perpetual irreversible", False),
        ("undo undoing perp perpendicular reply rotation swapped unflip hflip", True),
    ],
)
def test_letters_inside_another_word_do_not_speak_of_an_exchange(words, turns):
    code = """function login(username, password) {}
    export function show(username, password) { login(password, username); /* %s */ }"""
    for word in words.split():
        assert bool(proposed("swapped-arguments", code % word)) != turns, word


def test_what_a_callback_returns_is_not_its_functions_result():
    code = """function canEdit(id) { return db.load(id).then((row) => { log(row); return true; }); }
    export async function edit(id) { if (!canEdit(id)) { throw new Error("no"); } }"""
    assert [finding.rule for finding in findings(code)] == ["missing-await"]


def test_a_getter_may_give_a_field_that_is_derived_from_its_own():
    code = """class Pen {
        private Color textColor;
        private Color baseColor;
        void tint() { textColor = convert(baseColor); }
        Color getTextColor() { return textColor; }
        Color getBaseColor() { return textColor; }
    }"""
    assert not findings(code)
    assert findings(code.replace("convert(baseColor)", "null"))


@pytest.mark.parametrize("name", ["canEdit", "canEdit$"])
def test_a_function_of_another_file_is_known_however_it_is_spelled(name):
    code = f"""import {{ {name} }} from "./rights";
    export async function edit(id) {{ if (!{name}(id)) {{ throw new Error("no"); }} }}"""
    other = f"export async function {name}(id) {{ return (await db.load(id)).isOpen; }}"
    assert [finding.rule for finding in findings(code, other)] == ["missing-await"]


@pytest.mark.parametrize(
    ("branch", "is_empty"),
    [
        ("if (rows.length === 0)", True),
        ("if (rows.length <= 0)", True),
        ("if (rows.length > 0) { log(); } else", True),
        ("if (errors.length > 0)", False),
        ("if (errors.length === 0) { log(); } else", False),
    ],
)
def test_only_a_count_of_nothing_excuses_going_on_to_a_loop(branch, is_empty):
    code = f"""function save(errors, rows, res, next) {{
        {branch} {{ next(new Error("invalid")); }}
        for (const row of rows) {{ res.write(row); }}
    }}"""
    assert proposed("missing-return", code) == ([] if is_empty else ["next"])


@pytest.mark.parametrize(
    ("method", "stores"), [("set", True), ("putRate", True), ("settle", False)]
)
def test_a_store_is_told_by_its_whole_first_word(method, stores):
    code = f'function f(book, a, b) {{ book.{method}("EUR", a); book.{method}("EUR", b); }}'
    assert bool(proposed("wrong-reference", code)) == stores
