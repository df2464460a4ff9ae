"""`.naturalize.yaml`, suppression comments and the baseline."""

import json

import pytest

from tests.product.snippets import CLEAN, CRYPTIC, JAVA_CRYPTIC, NOTE, OTHER_CRYPTIC, UNCLOSED

FILES = {"a.js": CRYPTIC, "old/b.js": OTHER_CRYPTIC, "Report.java": UNCLOSED}
BASELINE = ".naturalize/baseline.json"


def subjects(project, *options):
    return " ".join(found.split()[-1] for found in project.found("scan", *options))


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("", "out t2 u2"),
        ("# Nothing yet.\nversion: 1\nignore:\n", "out t2 u2"),
        ("select: [missing-call]", "out"),
        ("select: []", ""),
        ("ignore: cryptic-name", "out"),
        ("\ufeffignore:\r\n  - missing-call\r\n", "t2 u2"),
        ("exclude: [old/, '*.java']", "t2"),
        ("exclude: ['*.js', '!b.js']", "out u2"),
        ("allow-names: [t2, out, no]", "out u2"),
        ("allow-names: ['?2']", "out"),
        ("min-confidence: 1", ""),
        ("overrides: [{paths: old/, ignore: cryptic-name}]", "out t2"),
        ("ignore: cryptic-name\noverrides: [{paths: old/, select: cryptic-name}]", "out u2"),
    ],
)
def test_config(folder, config, expected):
    folder.write({".naturalize.yaml": config, **FILES})
    assert subjects(folder) == expected


@pytest.mark.parametrize("config", ["warn: [cryptic-name]", "fail-confidence: 1"])
def test_warnings_do_not_fail(folder, config):
    folder.write({".naturalize.yaml": config, "a.js": CRYPTIC})
    result = folder.run("scan")
    assert result.status == 0
    assert "Found 1 warning" in result.out


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("\nexlude: [a]", ":2: unknown key `exlude`; did you mean `exclude`?"),
        ("allow_names: [a]", "did you mean `allow-names`?"),
        ("ignore: [missing-calls]", "unknown rule `missing-calls`; did you mean `missing-call`?"),
        ("overrides: [{paths: a, ignor: x}]", "did you mean `ignore`?"),
        ("overrides: [{ignore: missing-call}]", "needs `paths`"),
        ("min-confidence: 80%", "not a number from 0 to 1"),
        ("min-confidence: 0,8", "not a number from 0 to 1"),
        ("allow-names: db, tx", "write a list"),
        ("words: acme, payor", "write a list"),
        ("ignore: []\nignore: []", "given twice"),
        ("version: 2\nnovelty: 1", "reads version 1, not 2"),
        ("\nexclude: ['[z-a].js']", ":2: invalid pattern: bad character range z-a"),
        ("overrides:\n  - paths: '[z-a].js'", ":2: invalid pattern: bad character range z-a"),
        ("exclude:\n  - *.js", "not valid YAML"),
        ("exclude:\n  - !keep.js", "put it in quotes"),
        ("ignore:\n\t- missing-call", "not valid YAML"),
        ("- ignore", "expected `key: value`"),
        ("models: ~nobody-here/weights", "is missing"),
        (b"# caf\xe9\n", "save it as UTF-8"),
    ],
)
def test_a_mistake_in_the_config_is_one_line(folder, config, complaint):
    folder.write({".naturalize.yaml": config})
    result = folder.run("scan")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith("naturalize: .naturalize.yaml")
    assert complaint in result.err


def test_words_are_neither_slips_nor_run_together(folder):
    code = "export function send(recievedOrders, batterylevel, maxLenght) {}\n"
    folder.write({"a.js": code})
    assert set(subjects(folder).split()) == {"recievedOrders", "batterylevel", "maxLenght"}
    folder.write({".naturalize.yaml": "words: [Recieved, batterylevel]"})
    assert subjects(folder) == "maxLenght"


def test_the_nearest_config_holds_wherever_the_run_starts(repo):
    configs = {
        ".naturalize.yaml": "allow-names: t2\nexclude: web/out/",
        "web/.naturalize.yaml": "allow-names: u2",
    }
    both = CRYPTIC + OTHER_CRYPTIC
    repo.write({**configs, "api/a.js": both, "web/a.js": both, "web/out/a.js": both})
    assert repo.found("scan") == ["api/a.js u2", "web/a.js t2"]
    assert (repo / "web").found("scan", "..") == ["../api/a.js u2", "a.js t2"]


def test_the_command_line_goes_over_the_config(folder):
    folder.write({".naturalize.yaml": "ignore: cryptic-name", "ci.yaml": "exclude: old/", **FILES})
    assert subjects(folder, "--select=cryptic-name") == "t2 u2"
    assert subjects(folder, "--ignore=missing-call,call-order") == ""
    assert subjects(folder, "--min-confidence=1") == ""
    assert subjects(folder, "--config=ci.yaml") == "out t2"


def test_in_tests_only_the_name_rules_run(folder):
    folder.write({"src/test/Report.java": UNCLOSED, "a.test.js": CRYPTIC})
    assert subjects(folder) == "t2"
    folder.write({".naturalize.yaml": "overrides: [{paths: src/test/, select: default}]"})
    assert subjects(folder) == "t2 out"


def above(comment):
    return CRYPTIC.replace("  for", f"  {comment}\n  for")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (above("// naturalize-disable-next-line cryptic-name -- as in the paper"), "u2"),
        (above("/* naturalize-disable-next-line missing-call, cryptic-name */"), "u2"),
        (above("//naturalize-disable-next-line"), "u2"),
        (above("// naturalize-disable-next-line -- every rule"), "u2"),
        (above("// naturalize-disable-next-line cryptic-name").replace("\n", "\r\n"), "u2"),
        (CRYPTIC.replace("topics) {", "topics) { // naturalize-disable-line cryptic-name"), "u2"),
        (f"// naturalize-disable cryptic-name\n{CRYPTIC}// naturalize-enable\n", "u2"),
        (f"/* naturalize-disable */\n{CRYPTIC}", ""),
        (above("// naturalize-disable-next-line missing-call"), "t2 u2"),
        (f"// naturalize-disable-next-line\n{CRYPTIC}", "t2 u2"),
        (above("log('// naturalize-disable');"), "t2 u2"),
    ],
)
def test_suppression_comments(folder, code, expected):
    folder.write({"a.js": code + OTHER_CRYPTIC})
    assert subjects(folder) == expected


@pytest.mark.parametrize(
    ("comment", "advice"),
    [
        ("// naturalize-disable-next-line cryptic", "did you mean `cryptic-name`?"),
        ("// naturalize-disable-nextline", "did you mean `naturalize-disable-next-line`?"),
    ],
)
def test_a_mistyped_suppression_is_pointed_out(folder, comment, advice):
    folder.write({"a.js": above(comment)})
    result = folder.run("scan")
    assert result.status == 1
    assert result.err.startswith("note: a.js: line 2: ")
    assert advice in result.err


@pytest.mark.parametrize(
    ("rules", "status"),
    [
        ("bogus, cryptic-name", 0),
        ("bogus,other, cryptic-name, -- as in the paper", 0),
        ("cryptic-name as in the paper", 0),
        ("missing-call but not cryptic-name", 1),
        ("missing-call for now, cryptic-name", 1),
        ("missing-call, however, cryptic-name stays on", 1),
    ],
)
def test_an_unknown_word_ends_the_rules_unless_they_are_a_list(folder, rules, status):
    folder.write({"a.js": above(f"// naturalize-disable-next-line {rules}")})
    result = folder.run("scan")
    assert (result.status, result.err.count("unknown rule")) == (status, 1)


@pytest.mark.parametrize("declaration", ["class Feed", "void publishAll", "Topic t2"])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('"naturalize:cryptic-name"', ""),
        ('value = {"unchecked", "naturalize"}', ""),
        ('"naturalize:missing-call"', "t2"),
    ],
)
def test_suppress_warnings(folder, declaration, value, expected):
    annotated = JAVA_CRYPTIC.replace(declaration, f"@SuppressWarnings({value}) {declaration}")
    folder.write({"Feed.java": annotated})
    assert subjects(folder) == expected


def test_a_baseline_survives_line_shifts_and_excuses_nothing_new(folder):
    folder.write(FILES)
    assert "3 accepted findings" in folder.run("baseline").out
    assert folder.run("scan") == (0, "No findings in 3 files (3 in the baseline).\n", "")
    written = folder.read(BASELINE)

    folder.write({"a.js": NOTE * 9 + CRYPTIC.replace("  ", "\t")})
    assert folder.run("baseline").out.startswith("Kept")
    assert folder.read(BASELINE) == written

    folder.write({"a.js": OTHER_CRYPTIC + CRYPTIC})
    assert folder.found("scan") == ["a.js u2"]


def test_a_baseline_has_one_readable_line_a_finding(folder):
    folder.write({"a.js": CRYPTIC})
    folder.run("baseline")
    assert json.loads(folder.read(BASELINE).splitlines()[1]) == {
        "path": "a.js",
        "rule": "cryptic-name",
        "subject": "t2",
        "function": "publishAll",
        "code": "for (const t2 of topics) {",
    }


def test_a_baseline_of_some_paths_keeps_the_others_entries(folder):
    folder.write(FILES)
    folder.run("baseline", "a.js")
    (folder / "old").run("baseline", "--config=../none.yaml")
    assert subjects(folder) == "out u2"
    (folder / "old").run("baseline")
    assert subjects(folder) == "out"
    folder.write({"a.js": CLEAN})
    assert "1 accepted finding" in folder.run("baseline", "a.js").out


def test_a_failed_run_leaves_the_baseline(folder):
    folder.write(FILES)
    folder.run("baseline")
    before = folder.snapshot()
    assert folder.run("baseline", ".", "gone").status == 2
    assert folder.snapshot() == before


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"format": 1, "findings": [', "is damaged"),
        ('{"format": 1, "findings": [3]}', "is damaged"),
        ('{"format": 2}', "upgrade naturalize"),
        ("<<<<<<< HEAD\n", "merge conflict markers"),
    ],
)
def test_a_damaged_baseline_is_named_and_can_be_rebuilt(folder, content, complaint):
    folder.write({BASELINE: content, "a.js": CRYPTIC})
    result = folder.run("scan")
    assert result.status == 2
    assert complaint in result.err
    assert folder.run("baseline").status == folder.run("scan").status == 0
