import pytest

from naturalize.analysis.context import Context
from naturalize.rules import load_rule
from naturalize.rules.misleading_method_name.results import broken_promise
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.text.edits import apply
from tests.names.checking import document, findings, suggested

RULE = "misleading-method-name"

SAVE = """(Draft draft) throws IOException {
    File file = new File(draftFolder, draft.getId());
    draftStore.save(file, draft);
}"""
SEND = """(Mail mail) {
    Transport transport = mailSession.getTransport();
    transport.send(mail, mail.getRecipients());
}"""
PARSE = "(text) { const date = new Date(Date.parse(text)); return date; }"
DRAW = "(context, circle) { context.arc(circle.x, circle.y, circle.radius); context.draw(); }"


@pytest.mark.parametrize(
    ("code", "better"),
    [
        ("class A { int width, height; int «getWidth»() { return height; } }", "getHeight"),
        ("class A { int mMin, mMax; void «setMin»(int value) { mMax = value; } }", "setMax"),
        ("x = class { _min; _max; get «min»() { return this._max; } }", "max"),
        ("class A { String title; void «getTitle»(String t) { title = t; } }", "setTitle"),
        ("class A { String title; String «setTitle»() { return title; } }", "getTitle"),
        ("class A { String name; String «isName»() { return name; } }", "getName"),
        ("class A { int «hasItems»() { return items.size(); } }", "countItems"),
        ("//ts\nfunction «isLabel»(a: Item): string { return a.label; }", "getLabel"),
        ("class A { void «getFeeds»() { feeds = database.loadFeeds(); } }", "loadFeeds"),
        ("class A { void «addListener»(Listener l) { listeners.remove(l); } }", "removeListener"),
        ("function «addUser»(user) { log.info(user); store.delete(user); }", "deleteUser"),
        ("x = { «removeTag»(tag) { this.tags.push(tag); } }", "addTag"),
        ("function «showMenu»() { menu.hide(); }", "hideMenu"),
        ("class A { User «getUser»(long id) { return users.remove(id); } }", "removeUser"),
        ("async function «getUser»(id) { await db.users.delete(id); }", "deleteUser"),
        (
            "class A { User «getUser»(long id) { User user = dao.find(id); dao.delete(user);"
            " return user; } }",
            "deleteUser",
        ),
    ],
)
def test_a_contradiction_is_reported_with_a_better_name(code, better):
    assert suggested(RULE, code) == [better]
    [finding] = findings(RULE, code)
    assert not finding.renames


@pytest.mark.parametrize(
    "code",
    [
        # The name is chosen elsewhere.
        "class A { @Override void addListener(Listener l) { listeners.remove(l); } }",
        "class A { @GetMapping void getUser(long id) { users.remove(id); } }",
        "class A { Object o = new Base() { void addItem(Item i) { items.remove(i); } }; }",
        "//ts\nclass A extends B { override addTag(tag) { this.tags.delete(tag); } }",
        "define({ addTag(tag) { tags.delete(tag); } });",
        # Accessors.
        "class A { int size; int getCount() { return size; } }",
        "class A { List items, safeItems; List getItems() { return safeItems; } }",
        "class A { int width; String label; String getWidth() { return label; } }",
        "class A { int age, seen; void f() { seen = clamp(age); } int getAge() { return seen; } }",
        "class A { int a, b; int getA() { return b; } void setA(int v) { b = v; } }",
        "class A { boolean on; A isOn(boolean value) { on = value; return this; } }",
        # Results.
        "class A { void getSize(Point out) { out.x = width; } }",
        "function getUser(id, callback) { db.load(id, callback); }",
        "class A { void getAndSend() { send(load()); } }",
        "class A { void hasKey(String key) { if (!has(key)) throw new Error(); } }",
        "class A { int isMark(int code) { return code == 1 ? 1 : 0; } }",
        "class A { int isMark(int code) { return code == 1 ? code : -1; } }",
        "class A { Criterion isNull(String name) { return new NullCheck(name); } }",
        "function hasItems() { return items.length; }",
        "function getValue() { throw new Error('abstract'); }",
        "function getMemory() { abort('not exported'); }",
        "x = { set isOpen(value) { open = value; } }",
        # Opposites.
        "class A { void addItem(Item i) { items.remove(i); items.add(i); } }",
        "class A { void addItem(Item i) { items.remove(i); last = i; } }",
        "class A { void removeUser(User user) { blocked.add(user); } }",
        "class A { void removeAlias(String key) { aliases.put(key, null); } }",
        "class A { void addExclusion(Path path) { paths.remove(path); } }",
        "function showResults() { spinner.hide(); }",
        "function addHook(hook) { return () => hooks.delete(hook); }",
        "class A { User getUser(long id) { if (old(id)) users.remove(id); return users.get(id); }}",
        "function getOptions() { const options = { ...all }; delete options.id; return options; }",
        "class A { User getAndRemoveUser(long id) { return users.remove(id); } }",
        # Names that fit.
        f"class A {{ void saveDraft{SAVE} void sendMail{SEND} }}",
        f"function parseDate{PARSE} function drawCircle{DRAW}",
    ],
)
def test_silent_without_loading_the_model(code, tmp_path):
    context = Context(document(code), ModelStore(tmp_path), Habits())
    assert list(load_rule(RULE).check(context)) == []


def test_swapped_names_are_both_reported():
    java = f"class A {{ void «sendMail»{SAVE} void «saveDraft»{SEND} }}"
    assert suggested(RULE, java) == ["saveDraft", "sendMail"]
    script = f"function «drawCircle»{PARSE} function «parseDate»{DRAW}"
    assert suggested(RULE, script) == ["parseDate", "drawCircle"]


def test_an_override_stays_silent_in_a_swap():
    code = f"class A {{ @Override void sendMail{SAVE} void «saveDraft»{SEND} }}"
    assert suggested(RULE, code) == ["sendMail"]


def test_a_copied_setter_gets_a_repair_and_not_a_name_that_is_taken():
    code = """class A { int width, height;
        void setWidth(int width) { height = width; } void setHeight(int h) { height = h; } }"""
    [finding] = findings(RULE, code)
    assert (finding.subject, finding.suggestions) == ("setWidth", ())
    assert b"{ this.width = width; }" in apply(code.encode(), finding.fixes[0].edits)


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ("class A { String isName() { %s\n return name; } String name; }", "if (a) return null;"),
        ("class A { void isValid(int size) { %s\n last = size; } }", "if (size < 0) throw error;"),
        ("class A { void isValid(int size) { %s\n last = size; } }", "assert size > 0;"),
        (
            "class A { int width, height; int getWidth() { return height; } void f() { %s\n } }",
            "height = scale(width);",
        ),
    ],
)
def test_code_excuses_a_name_and_the_same_text_in_a_comment_does_not(template, code):
    assert not findings(RULE, template % code)
    assert findings(RULE, template % f"// {code}")


@pytest.mark.parametrize(("result", "is_suspect"), [("-1", False), ("100 - used", True)])
def test_a_negative_number_may_stand_for_no_and_a_difference_may_not(result, is_suspect):
    [method] = document(f"class A {{ int isFull() {{ return {result}; }} }}").methods
    assert (broken_promise(method) is not None) == is_suspect
