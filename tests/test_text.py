import pytest

from naturalize.text.casing import restyled, style_at
from naturalize.text.edits import Edit, apply, mover
from naturalize.text.english import is_an_able_form
from naturalize.text.lines import line_end, line_starts
from naturalize.text.spelling import difference
from naturalize.text.words import split, stems


def test_offsets_follow_their_bytes_through_edits_in_any_order():
    source = b"one two three"
    edits = [Edit(8, 8, b"and "), Edit(0, 3, b"1")]
    edited, move = apply(source, edits), mover(edits)
    assert [edited[move(offset) :] for offset in (0, 4, 8)] == [
        b"1 two and three",
        b"two and three",
        b"three",
    ]


@pytest.mark.parametrize(
    ("source", "starts"),
    [(b"", [0]), (b"a", [0]), (b"a\n", [0, 2]), (b"a\r\nb\rc\x0cd", [0, 3, 5])],
)
def test_line_starts(source, starts):
    assert line_starts(source) == starts


@pytest.mark.parametrize(
    ("source", "end"),
    [(b"a", b"\n"), (b"a\nb\r\nc\r\n", b"\r\n"), (b"a\r\nb\nc\n", b"\n"), (b"a\rb", b"\r")],
)
def test_a_new_line_ends_as_most_do(source, end):
    assert line_end(source) == end


def test_the_difference_of_letters_and_of_words():
    assert difference("recieve", "receive") == ("ie", "ei")
    assert difference(("get", "min", "x"), ("get", "max", "x")) == (("min",), ("max",))


def test_stems_are_singular_and_have_no_numbers():
    assert stems("userEntries2") == {"user", "entry"}


@pytest.mark.parametrize(
    ("name", "start", "expected"),
    [
        ("Foo_bar", 0, "PascalCase"),
        ("foo_bar", 4, "snake_case"),
        ("fooBar", 3, "PascalCase"),
        ("d3_minX", 6, "PascalCase"),
        ("MIN_X", 4, "UPPER_CASE"),
    ],
)
def test_new_words_take_the_style_of_their_name(name, start, expected):
    assert style_at(name, start) == expected


def test_only_the_last_letter_of_a_stem_is_doubled():
    assert is_an_able_form("committable")
    assert not is_an_able_form("reaadable")


@pytest.mark.parametrize(
    ("present", "words", "written"),
    [
        ("theURL", "base url", "baseURL"),
        ("toJSON", "as json", "asJSON"),
        ("_RouteURL$", "route url", "_routeURL$"),
        ("page_SIZE", "page size", "pageSize"),
        ("BASE_URL", "base url", "baseUrl"),
        ("_", "base url", "baseUrl"),
    ],
)
def test_a_new_name_keeps_the_marks_and_acronyms_of_the_old(present, words, written):
    assert restyled(present, split(words), "camelCase") == written
