"""Code that looks like a fault and is none."""

import pytest

from tests.uses.checking import findings

LOAD = "async function load(id) { const row = await db.get(id); return row.value; }\n"

SILENT = {
    "one value twice": "class Cube { int w; int h; Cube(int edge) { w = edge; h = edge; } }",
    "an unused local named as a key": """export function Field() {
        const [text, setText] = useState('');
        const [value] = useState();
        return <input value={text} onChange={setText} />;
    }""",
    "an exchange": """export function transposed(rows, columns) {
        return { rows: columns, columns: rows };
    }""",
    "a default from a sibling": """export function margins(top, bottom) {
        if (bottom === undefined) { return { top: top, bottom: top }; }
        return { top: top, bottom: bottom };
    }""",
    "a flag guards other work": """class Job { void run(boolean verbose, boolean dry) {
        if (verbose) { print(dry); }
        if (dry) { return; }
        go();
    } }""",
    "a fallback when one is missing": """class Names { String pick(String nick, String full) {
        if (nick == null) { return full; }
        return nick;
    } }""",
    "an override ignores a parameter": """class Watcher {
        @Override public void changed(String before, String after) { show(after); log(after); }
    }""",
    "a shared factor": """export function scale(point, factorX) {
        const x = point.x * factorX;
        const y = point.y * factorX;
        return [x, y];
    }""",
    "a value made from the sibling": """export function save(name) {
        const cleaned = name.trim();
        return { name: cleaned };
    }""",
    "recursion that moves on": """class Tree {
        @Override public int depth(Node node) { return node == null ? 0 : 1 + depth(node.left); }
    }""",
    "a member of a library": "export const stop = (event) => event.stopImmediatePropagation();",
    "singular and plural members": """const team = { member: 1, members: [] };
        export const sizes = [team.member, team.members];""",
    "a field declared by a parameter": """export class Page {
        constructor(private routr: Router) {}
        go() { this.routr.navigate([]); }
    }""",
    "a style's class": "import styles from './a.module.css';\nexport const c = styles.lenth;",
    "a name with a word more": """export class Scale { invert(point) { return point; } }
        export const left = (scale) => scale.invertX(0);""",
    "both orders": """function distance(from, to) { return to.at - from.at; }
        export const round = (from, to) => distance(from, to) + distance(to, from);""",
    "an order put right by recursion": """export function span(low, high) {
        if (low > high) { return span(high, low); }
        return high - low;
    }""",
    "parameters of two types": """class Mail {
        void send(String name, int id) {}
        void go(int name, String id) { send(id, name); }
    }""",
    "promises started together": LOAD
    + """export async function both() {
        const first = load(1);
        const second = load(2);
        return [await first, await second];
    }""",
    "a cached promise": LOAD
    + """let pending;
    export function once() {
        if (!pending) { pending = load(1); }
        return pending;
    }""",
    "a returned promise": LOAD + "export const cachedOr = (hit) => hit || load(1);",
    "a promise with a handler": LOAD + "export async function go() { load(1).catch(report); }",
    "a promise marked as dropped": LOAD + "export async function go() { void load(1); }",
    "a race": LOAD + "export const quick = async () => await Promise.race([load(1), timeout()]);",
    "a parameter hides an async function": LOAD + "export const go = (load) => !load(1);",
    "a warning and on": """export function start(options) {
        if (!options.port) { console.warn('no port'); }
        listen(options);
    }""",
    "an answer in each branch": """export function show(req, res) {
        if (req.user) { res.json(req.user); } else { res.sendStatus(401); }
    }""",
    "a header and then the body": """export function show(req, res) {
        if (req.fresh) { res.status(304); }
        res.end();
    }""",
    "a missing value is made": """export function add(list, item) {
        if (!list) { list = []; report(item); }
        list.push(item);
    }""",
    "a builder": """class Line { String of(String a) {
        StringBuilder line = new StringBuilder();
        line.append(a);
        return line.toString();
    } }""",
    "a collection's answer": """class Tags { void add(Set<String> tags, Map<String, String> seen) {
        tags.add("a");
        seen.remove("a");
        seen.put("b", "c");
    } }""",
    "a parse that validates": """class Digits { boolean are(String text) {
        try { Integer.parseInt(text); return true; } catch (Exception e) { return false; }
    } }""",
    "sorting in place": "export function order(names) { names.sort(); names.reverse(); }",
    "an optional method": """export function close(stream) {
        if (stream.destroy) { stream.destroy(); }
    }""",
    "a getter": """export class Queue {
        get isDrained() { return this.jobs.length === 0; }
        next() { return this.isDrained ? null : this.jobs.shift(); }
    }""",
    "functions compared": """function noop() { return 0; }
        export const isIdle = (handler) => handler === noop;""",
    "a number or a list": """export function repeat(times) {
        if (Array.isArray(times)) { times = times.length; }
        return times > 0;
    }""",
    "an optional callback": """export function store(entry, done) {
        entries.push(entry);
        if (typeof done === 'function') { done(null, entry); }
        redraw();
    }""",
    "a missing value is read with care": """export function greet(session, res) {
        if (!session) { res.sendStatus(401); }
        audit(session?.id);
    }""",
    "a map that serves as a loop": "function feed(rows, out) { rows.map((r) => out.push(r)); }",
    "a class is loaded": """class Drivers { void load(String name) throws Exception {
        Class.forName(name);
    } }""",
    "both spellings are tried": """export function tint(theme) {
        theme.backgroundColor = 1;
        return theme.backgroundColor || theme.backgroundColr;
    }""",
    "a callee that is told to reverse": """function span(low, high, reversed) { go(low, high); }
        export const down = (high, low) => span(high, low, true);""",
    "a namesake in another class": """class Archive { Folder folder;
        void create(String title, String kind) { }
        void add(String title, String kind) { folder.create(kind, title); }
    }""",
    "several kinds of nothing": """export function size(text) {
        if (text !== null && text !== 0) { return text.length; }
        return 0;
    }""",
    "one choice is awaited": "const f = async (job) => job.done ? job.out : await job.out;",
    "an overload is chosen by a cast": """class Chunk {
        @Override public boolean equals(Object other) { return equals((Chunk) other); }
    }""",
    "a private field of another object": """export class Stack { #items = [];
        move(other) { other.#items = this.#items; }
    }""",
    "a list measured in its loop": "const f = (rows) => rows.map((r) => r / rows.length);",
    "a use is commented out": """class Sale { int net(int price) {
        int netPrice = price - 1;
        // return netPrice;
        return price;
    } }""",
    "a promise that is asked for its type": """async function load(id) { return await fetch(id); }
        async function one(id) { if (load(id) instanceof Promise) return; }
        async function two(id) { if (typeof load(id) === "object") return; }""",
    "an empty branch does not leave": """function f(a) {
        if (a.x === 1); else return 1;
        if (a.x === 1) return 2;
    }""",
    "nor does one that has no node": """class Box { int f(String s) {
        if (s == null); else return 1;
        if (s == null) return 2;
        return 3;
    } }""",
    "a promise under a computed key": """async function load(id) { return await fetch(id); }
        async function start(id) { return { [id]: load(id) }; }""",
    "an exit needs no return": """export function start(config) {
        if (!config) { process.exit(1); }
        listen(config.port);
    }""",
    "a flag that becomes a method": """export function wrap(layer) {
        const hidden = !!layer.hidden;
        layer.hidden = function () { return hidden; };
    }""",
}


@pytest.mark.parametrize("case", SILENT)
def test_it_is_silent(case):
    assert not findings(SILENT[case])
