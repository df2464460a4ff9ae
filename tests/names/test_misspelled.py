import pytest

from naturalize.resources import shipped
from naturalize.text.english import is_english
from tests.names.checking import findings, java, profile, suggested

RULE = "misspelled-name"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (java("double «lonlitude» = parser.getLongitude();"), "longitude"),
        (java("", members="private int «maxLenght»;"), "maxLength"),
        (java("", members="private static final int «DEFAULT_TIMOUT» = 1;"), "DEFAULT_TIMEOUT"),
        (java("", head="private void «recieveMessage»()"), "receiveMessage"),
        ("function f(«repsonse») { return repsonse.body; }", "response"),
        ("function f() { const «error_occured» = true; }", "error_occurred"),
        ("function «calcualteTotal»() {}", "calculateTotal"),
    ],
)
def test_reported(code, name):
    assert suggested(RULE, code) == [name]


@pytest.mark.parametrize(
    "code",
    [
        "function f(colour, initialiser, tiling, casing) {}",
        "function f(passwd, dirent, targetid) {}",
        "function f(authoriser, delegatee) {}",
        "function f(ellipsizer, isEllipsized, upvoters, upvoter, sstrings, selectedELements) {}",
        "function f(unparsed, reloadable, sortee) {}",
        "function f(filepath, xscale, nbytes) {}",
        "function f(request) { const referrerr = request.referrerr; }",
        "function f(tranzit) { tranzitStop(); tranzitLine(); new TranzitMap(); }",
        "function f({ recieved }) { return recieved; }",
        "function f() { const recieved = 1; return { recieved }; }",
        "function f(größe, données) {}",
        java("Class<?> clazz = null; int defaut = 0;"),
        java("", head="@Override public void recieveMessage()"),
        java("", head="void recieveMessage()", members="void receiveMessage() {}"),
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


def test_the_kind_of_declaration_is_no_evidence_for_a_word():
    assert suggested(RULE, java("", "void f(int «paramater»)")) == ["parameter"]


def test_a_method_is_not_renamed():
    (finding,) = findings(RULE, "function calcualteTotal() {}")
    assert not finding.renames


def test_the_projects_words_are_jargon_and_are_corrections():
    jargon = "function f(tranzform) {}"
    assert findings(RULE, jargon)
    assert not findings(RULE, jargon, profile(*[jargon] * 3))
    slip = "function f(«geofecne») {}"
    assert suggested(RULE, slip, profile(*["function f(geofence) {}"] * 3)) == ["geofence"]


def test_one_file_cannot_vouch_for_its_own_slip():
    code = "function f(«repsonse») {}"
    assert suggested(RULE, code, profile(code, "function g(other) {}")) == ["response"]


def test_every_listed_word_is_found():
    words = (shipped("models") / "english" / "words.txt").read_text().split()
    assert all(map(is_english, [*words[::37], words[-1]]))
    assert not any(is_english(word + "qq") for word in ["", *words[::371], words[-1]])


@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        ("projektOptions", 'import { start } from "@acme/projekt";'),
        ("projektOptions", 'const client = require("projekt-client");'),
        ("projektOptions", 'fetch("https://api.projekt.io/v1");'),
        ("projektOptions", "// Sent to Projekt once a day."),
        ("projektOptions", "Projekt.start();"),
        ("dokument", "function speichern(rechnung, betrag, kunde) {}"),
        ("condicion", "// Devuelve verdadero cuando todos los pedidos fueron enviados."),
    ],
)
def test_the_file_shows_that_a_word_is_meant(name, evidence):
    code = f"function f({name}) {{}}"
    assert findings(RULE, code)
    assert not findings(RULE, f"{evidence}\n{code}")


def test_words_run_together_do_not_make_a_file_foreign():
    code = "function f(playerimg, roomno, bulletimgl, «dokument») {}"
    assert suggested(RULE, code) == ["document"]


def test_exchanged_letters_are_a_slip_in_any_language():
    code = "function speichern(rechnung, betrag, kunde, «repsonse») {}"
    assert suggested(RULE, code) == ["response"]


def test_a_rare_word_is_a_slip_only_where_the_code_spells_the_everyday_one():
    assert not findings(RULE, "function f(press) { const calender = press.roll(); }")
    assert suggested(RULE, java("Calendar «calender» = now();")) == ["calendar"]


def test_two_spellings_of_a_project_are_not_corrected_to_each_other():
    code = "function f(skudescriptions, skuvdescriptions) {}"
    assert not findings(RULE, code, profile(code, code))
