from tests.product.conftest import _isolated, folder  # noqa: F401

# ruff: noqa: F811

SOURCE = """\
class Account {
    /** Returns the name of the owner. */
    String frobnicate() {
        return ownerName;
    }

    /** Closes the connection to the database. */
    void closeConnection() throws SQLException {
        database.getConnection().close();
    }

    /** Closes the connection to the database. */
    int getBalance() {
        return balance;
    }
}
"""
BACKWARDS = "function addListener(listener) { listeners.delete(listener); }\n"


def test_methods_are_scored_and_better_names_ranked(folder):
    folder.write({"Account.java": SOURCE})
    poor, _, good = folder.report("suggest", "--methods", "Account.java")["names"]
    assert [poor[key] for key in ("name", "kind", "line", "column")] == [
        "frobnicate",
        "method",
        3,
        12,
    ]
    assert poor["score"] < good["score"]
    assert [row["candidates"][0]["name"] for row in (poor, good)] == ["getOwnerName", "getBalance"]
    chances = [candidate["probability"] for candidate in poor["candidates"]]
    assert len(chances) == 5 and chances == sorted(chances, reverse=True) and sum(chances) <= 1


def test_a_line_chooses_the_method_around_it(folder):
    folder.write({"Account.java": SOURCE})
    [line] = folder.run("suggest", "--methods", "Account.java:4").out.splitlines()
    assert line.startswith("Account.java:3:12: method frobnicate") and "getOwnerName" in line
    outside = folder.run("suggest", "--methods", "Account.java:1")
    assert outside.status == 2 and "is in no named method" in outside.err


def test_odd_methods_are_scored_too(folder):
    code = "function $() {} const größe = () => 名前; function _(a) { (((; } x = { 1() {} };"
    folder.write({"a.js": code, "b.ts": "interface A { run(): void }", "c.js": ""})
    names = [row["name"] for row in folder.report("suggest", "--methods", ".")["names"]]
    assert names[:2] == ["$", "größe"]
    assert folder.run("suggest", "--docs", ".").out == "No doc summaries to score.\n"


def test_a_copied_summary_fits_worst(folder):
    folder.write({"Account.java": SOURCE})
    report = folder.report("suggest", "--methods", "--docs", "--top", "1", "Account.java")
    [worst] = report["summaries"]
    assert (report["scored"], worst["name"]) == (3, "getBalance")
    assert worst["fits"] == {"name": "closeConnection", "line": 8}
    assert "fits `closeConnection` (line 8) better" in folder.run("suggest", "--docs", ".").out


def test_the_rule_warns_outside_tests_and_changes_nothing(folder):
    folder.write({"a.js": BACKWARDS, "a.test.js": BACKWARDS})
    select = "--select=misleading-method-name"
    [finding] = folder.report("scan", select)["findings"]
    assert (finding["path"], finding["severity"], finding["fixable"]) == ("a.js", "warning", False)
    assert folder.run("scan", select, "--fix").status == 0
    assert folder.read("a.js") == BACKWARDS
