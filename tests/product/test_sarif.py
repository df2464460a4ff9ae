"""What code scanning and SARIF viewers need: the schema, line hashes and fixes."""

import json

import pytest

from naturalize.report.line_hashes import LineHashes
from tests.judges import _node
from tests.product.snippets import CLEAN, CRYPTIC, NOTE, UNCLOSED


def results(project, *options, **more):
    log = json.loads(project.run("scan", "--format=sarif", *options, **more).out)
    return log["runs"][0]["results"]


def line_hash(result):
    return result["partialFingerprints"]["primaryLocationLineHash"]


def test_the_log_fits_the_schema(folder):
    folder.write({"src/a b.js": CRYPTIC, "Report.java": UNCLOSED, "a.min.js": CRYPTIC})
    log = json.loads(folder.run("scan", "--format=sarif").out)
    assert _node("sarif.js", log) == []
    [fix, *_] = log["runs"][0]["results"][1]["fixes"]
    del fix["artifactChanges"][0]["replacements"][0]["deletedRegion"]
    assert _node("sarif.js", log)


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("", 1, "c129715d7a2bc9a3:1"),
        (" a\nb\n  \t\tc\n d", 2, "54703d4cd895b18:1"),
        ("a\r\nb\rc\r\nd", 2, "54703d4cd895b18:1"),
        ("Lorem ipsum dolor sit amet.\n" * 10, 6, "a7f2ff13bc495cf2:6"),
        ("Lorem ipsum dolor sit amet.\n" * 10, 7, "a7f2ff1481e87703:1"),
    ],
)
def test_line_hashes_are_those_that_upload_sarif_computes(text, line, expected):
    assert LineHashes(text).of(line) == expected


@pytest.mark.parametrize(
    "saved",
    [
        CRYPTIC.encode(),
        (NOTE + CRYPTIC).replace("\n", "\r").encode(),
        (NOTE + CRYPTIC).replace("\n", "\r\n").replace("  ", "\t").encode(),
        b"\xef\xbb\xbf" + " ".join(CRYPTIC.split("\n", 1)).encode(),
        CRYPTIC.encode().replace(b"topics) {", b"topics) { // caf\xe9"),
    ],
)
def test_a_finding_has_the_hash_of_its_line(folder, saved):
    folder.write({"a.js": saved})
    [result] = results(folder)
    line = result["locations"][0]["physicalLocation"]["region"]["startLine"]
    assert line_hash(result) == LineHashes(saved.decode(errors="replace")).of(line)
    assert result["partialFingerprints"]["naturalize/v1"]


def test_text_that_is_not_on_disk_is_not_hashed_from_there(folder):
    [unsaved] = results(folder, "--stdin-filename=a.js", stdin=CRYPTIC)
    folder.write({"a.js": NOTE * 9})
    [edited] = results(folder, "--stdin-filename=a.js", stdin=CRYPTIC)
    assert line_hash(unsaved) == line_hash(edited) != LineHashes(NOTE * 9).of(2)


def fixed(source, fix):
    [change] = fix["artifactChanges"]
    lines = source.splitlines(keepends=True)
    for replacement in reversed(change["replacements"]):
        region = replacement["deletedRegion"]
        start, end = (
            len("".join(lines[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1
            for side in ("start", "end")
        )
        source = source[:start] + replacement["insertedContent"]["text"] + source[end:]
    return source


def test_a_viewer_can_make_a_rename(folder):
    def saved(source):
        return source.replace("for (", "/* 😀 */ for (").replace("\n", "\r\n")

    folder.write({"a.js": saved(CRYPTIC)})
    [fix, *_] = results(folder)[0]["fixes"]
    assert fixed(saved(CRYPTIC), fix) == saved(CLEAN)
    assert (fix["properties"], "topic" in fix["description"]["text"]) == ({"safe": True}, True)


def test_a_viewer_can_make_a_repair(folder):
    folder.write({"Report.java": UNCLOSED})
    [fix, *_] = results(folder)[0]["fixes"]
    folder.write({"Report.java": fixed(UNCLOSED, fix)})
    assert (fix["properties"], results(folder)) == ({"safe": False}, [])
    assert folder.report("scan")["problems"] == []


def test_no_format_offers_a_repair_that_would_spoil_latin_1(folder):
    source = UNCLOSED.replace(";\n", "; // café\n")
    offered = {}
    for encoding in ("utf-8", "latin-1"):
        folder.write({"Report.java": source.encode(encoding)})
        [in_sarif], [in_json] = results(folder), folder.report("scan")["findings"]
        offered[encoding] = len(in_sarif["fixes"]), len(in_json["fixes"])
    assert offered == {"utf-8": (1, 1), "latin-1": (0, 0)}
