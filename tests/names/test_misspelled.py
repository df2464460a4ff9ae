import pytest

from naturalize.resources import shipped
from naturalize.text.english import is_english, listed_corrections
from naturalize.text.spelling import edits
from naturalize.training.misspellings import lines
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
        ("function Badge({ «isAccesible» }) { return <b>{isAccesible}</b>; }", "isAccessible"),
        ("class «InventroyLedger» {}", "InventoryLedger"),
        ("class A { enum State { OPEN, «SUSPENED» } }", "SUSPENDED"),
        ("class A { record Stop(int «platfrom») {} }", "platform"),
        ("class A { public int «avaliableSeats»; }", "availableSeats"),
        ("//ts\ninterface Props { «placeholdr»: string }", "placeholder"),
        ("//ts\ntype «TransactoinId» = string;", "TransactionId"),
        ("const limits = { «maxAttemps»: 3 };", "maxAttempts"),
        ("const table = define({ «isArchivd»: true });", "isArchived"),
        ("function f(box) { const «widht» = box.size(); }", "width"),
        ("function f(job) { const «aplicaton» = job.getApplication(); }", "application"),
        ("function f(«selectedELements») {}", "selectedElements"),
        (java("", head="void open(Profile «profil»)"), "profile"),
        (java("Tile «tilee» = new Tile();"), "tile"),
        (java("", head="void paint(Plume «plum»)"), "plume"),
        ("function f(«emialList», total) {}", "emailList"),
        ("function f(«modifyableRows») {}", "modifiableRows"),
        ("function f(node) { const «childs» = node.below(); }", "children"),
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
        "function f(ellipsizer, isEllipsized, upvoters, upvoter, sstrings) {}",
        "function f(unparsed, reloadable, sortee, embeddable, blockee) {}",
        "function f(filepath, xscale, nbytes) {}",
        "function f(request) { const referrerr = request.referrerr; }",
        "function f(tranzit) { tranzitStop(); tranzitLine(); new TranzitMap(); }",
        "function f(series) { series.forEach(serie => draw(serie)); }",
        "class XMLtoCSV {}",
        "function f(loan) { const instalment = loan.getInstallment(); }",
        "function f(adaptee, invitee, invite, excluder, pendings, datas, sizex) {}",
        "function f(bmid) { const bmin = bmid; }",
        "const stems = { featur: 1, sequenc: 2 };",
        "class A { enum Runner { JUNIT, TESTNG } TestNGOptions options; }",
        "function f(digest) { const chekksumChecksum = digest.checksum; }",
        "function f(buildiOS, artifactory, observability) {}",
        "function f({ recieved }) { return recieved; }",
        "import { recieve } from 'mailbox'; recieve();",
        "function f(größe, données) {}",
        java("Class<?> clazz = null; int defaut = 0;"),
        java("", head="@Override public void recieveMessage()"),
        java("", head="void recieveMessage()", members="void receiveMessage() {}"),
        java("int unparseableCount = 0;"),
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
    jargon = "function f(elemnntOptions) {}"
    assert findings(RULE, jargon)
    assert not findings(RULE, jargon, profile(*[jargon] * 6))
    slip = "function f(«geofecne») {}"
    assert suggested(RULE, slip, profile(*["function f(geofence) {}"] * 3)) == ["geofence"]


def test_a_well_known_misspelling_stays_one_however_many_files_repeat_it():
    code = "function f(«seperator») {}"
    assert suggested(RULE, code, profile(*[code] * 9)) == ["separator"]


def test_two_slips_in_one_name_are_mended_together():
    found = findings(RULE, "function f(defualtLangauge) {}")
    assert {finding.suggestions[0] for finding in found} == {"defaultLanguage"}


def test_accessors_do_not_repeat_their_fields_finding():
    code = "class A { int «treshold»; int getTreshold() { return treshold; } }"
    assert suggested(RULE, code) == ["threshold"]


def test_only_what_no_other_file_can_see_is_fixed():
    code = "class A { public int treshold; private int maxLenght; }"
    assert [finding.may_fix for finding in findings(RULE, code)] == [False, True]


def test_a_slip_in_the_projects_own_import_is_still_a_slip():
    code = "import { Recipt } from '%s'; function f() { const lastRecipt = new Recipt(); }"
    assert findings(RULE, code % "./billing")
    assert not findings(RULE, code % "billing")


def test_a_project_in_another_language_vouches_for_a_small_file():
    spanish = profile(*["function guardar(pedido, cantidad, usuario) {}"] * 3)
    assert findings(RULE, "function f(elemnntOptions) {}")
    assert not findings(RULE, "function f(elemnntOptions) {}", spanish)


@pytest.mark.parametrize(
    ("word", "meant"),
    [("recieve", ("receive",)), ("teh", ("the",)), ("nessecary", ("necessary",)), ("receive", ())],
)
def test_the_list_of_misspellings(word, meant):
    assert listed_corrections(word) == meant


def test_the_list_is_rebuilt_from_the_source_of_typos():
    source = '(Ascii("recieve"), &["receive"]), (Ascii("recipt"),\n &["receipt", "recipe"])'
    assert list(lines(source)) == ["reci eve:3ei2 pt:3e3,5e0"]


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
        ("elemnntOptions", 'import { start } from "@acme/elemnnt";'),
        ("elemnntOptions", 'const client = require("elemnnt-client");'),
        ("elemnntOptions", 'fetch("https://api.elemnnt.io/v1");'),
        ("elemnntOptions", "// Sent to Elemnnt once a day."),
        ("elemnntOptions", "Elemnnt.start();"),
        ("dokument", "function speichern(rechnung, betrag, kunde) {}"),
        ("elemnntOptions", "// Devuelve verdadero cuando todos los pedidos fueron enviados."),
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


def test_rare_english_is_no_slip():
    assert not findings(RULE, "function f(press) { const calender = press.roll(); }")


def test_two_spellings_of_a_project_are_not_corrected_to_each_other():
    code = "function f(skudescriptions, skuvdescriptions) {}"
    assert not findings(RULE, code, profile(code, code))


@pytest.mark.parametrize(
    ("word", "english"),
    [
        ("dokument", "document"),
        ("direccion", "direction"),
        ("adresse", "address"),
        ("comando", "command"),
        ("titel", "title"),
        ("tema", "team"),
    ],
)
def test_a_lone_word_of_another_language_is_never_fixed(word, english):
    for key in ("id", english):
        found = findings(RULE, f"function f(job) {{ const {word} = job.{key}; }}")
        assert not any(finding.may_fix for finding in found)


def test_a_slip_is_fixed_where_the_file_spells_the_word():
    lone, spelled = (
        f"function f(job) {{ const mesage = job.{key}; }}" for key in ("id", "message")
    )
    assert [findings(RULE, code)[0].may_fix for code in (lone, spelled)] == [False, True]


@pytest.mark.parametrize(
    ("code", "may_block"),
    [
        ("function f(repsonse) {}", True),
        ("const codes = { repsonse: 1 };", False),
        ("function f(childs) {}", False),
        ("function f(maked) {}", False),
        ("class SeperatorDecoder {}", False),
        ("class DecoderSeperator {}", True),
        ("function f(job) { const documen = job.getDocument(); }", False),
    ],
)
def test_what_may_be_meant_is_only_a_warning(code, may_block):
    assert [finding.may_block for finding in findings(RULE, code)] == [may_block]


def test_long_rows_of_letters_are_data_and_not_another_language():
    genes = ", ".join(f'"{"gattaca" * size}"' for size in range(100, 130))
    code = f"export function align(«reciever») {{ return reciever.match([{genes}]); }}"
    assert suggested(RULE, code) == ["receiver"]
    assert not edits("gattaca" * 100)


@pytest.mark.parametrize(
    "code",
    [
        java("Set<Hypothesis> hypotheses = load(); test(hypotheses);"),
        "export function checkClippability(shape) { return shape.clip; }",
    ],
)
def test_a_word_in_another_form_is_no_slip(code):
    assert suggested(RULE, code) == []


def test_words_run_together_are_not_mended_beside_a_slip():
    assert findings(RULE, "function f(setisSucess) {}")[0].suggestions[0] == "setisSuccess"


@pytest.mark.parametrize("name", ["encrypter", "collapsable"])
def test_a_spelling_that_dictionaries_disagree_on_is_no_error(name):
    (found,) = findings(RULE, f"function f({name}) {{}}")
    assert not found.may_block


def test_a_regular_plural_is_no_slip_for_another_word():
    assert not findings(RULE, java("List<Option> optionDatas = load(); print(optionDatas);"))


def test_a_language_that_is_near_english_is_left_alone():
    head = "double calcularPrecio(List<Articulo> productos, double descuento)"
    assert not findings(RULE, java("double importe = sumar(productos) - descuento;", head))


def test_a_second_word_with_exchanged_letters_is_mended_too():
    (found, *_) = findings(RULE, "class NotificaitonGaurd {}")
    assert found.suggestions[0] == "NotificationGuard"


def test_a_word_that_strings_spell_alike_may_be_a_brand_and_stops_no_commit():
    code = "function fetchPyloadStatus() { return get(%s); }"
    assert findings(RULE, code % "url")[0].may_block
    assert not findings(RULE, code % "'pyload_session'")[0].may_block


@pytest.mark.parametrize(
    ("owner", "count"), [("Reciever", 0), ("RecieverHub", 0), ("SignalHub", 1)]
)
def test_a_word_of_a_global_class_is_no_slip(owner, count):
    assert len(findings(RULE, f"const recieverCount = {owner}.count();")) == count


def test_the_start_of_a_longer_word_of_the_file_is_no_slip():
    code = "function f(%s) { const blockedFund = text.find(); }"
    assert findings(RULE, code % "text")
    assert not findings(RULE, code % "text, funding")
    assert findings(RULE, "function f(isSucces, successful) {}")


def test_reviewed_code_hears_of_a_plain_slip_but_not_of_a_doubtful_one():
    code = "function f(repsonse, text) { const blockedFund = text.find(); }"
    assert [found.subject for found in findings(RULE, code)] == ["repsonse", "blockedFund"]
    assert [found.subject for found in findings(RULE, f"// Copyright\n{code}")] == ["repsonse"]


def test_reviewed_code_still_hears_of_a_well_known_misspelling_that_it_repeats():
    code = "// Copyright\nfunction f(«seperator») {}"
    assert suggested(RULE, code, profile(*[code] * 9)) == ["separator"]
