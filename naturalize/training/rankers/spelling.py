"""The rankers of ``misspelled-name`` and ``inconsistent-name``, and the faults planted for them.

Slips are made as fingers make them, and never taken from the list of misspellings.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from naturalize.analysis.context import Context
from naturalize.analysis.names.declaration_features import REVIEWED
from naturalize.analysis.names.surroundings import MOST_FILES
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.analysis.summary import name_summary
from naturalize.rules.inconsistent_name.departures import MIXED, is_an_action
from naturalize.rules.inconsistent_name.features import MARKS_A_KIND
from naturalize.rules.misspelled_name.features import IN_A_COMPOUND, PREFERRED
from naturalize.scoring.names.model import KIND
from naturalize.semantic.declarations import Declaration
from naturalize.text.casing import Style, join, replace_word, style
from naturalize.text.english import is_english
from naturalize.text.spelling import VOWELS, adjacent_keys, consonants, stumbles_at, undoubled
from naturalize.text.words import camel, split, word_spans
from naturalize.training.counts import some_of
from naturalize.training.rankers.examples import renamed
from naturalize.training.rankers.recipe import Fault, Recipe, labelled_only

_FAULTS_A_FILE = 3
_WAYS = 6
"""Three styles, and running words together, which many names do not lend themselves to."""
_LONGEST_COMPOUND = 10
_CAPITALISED = (1, 2, 4, 8)
"""How many of a file's names get a capital: some people stray once, and some throughout."""
_TWICE, _THROUGHOUT, _HELD_SHIFT = 0.12, 0.35, 0.08
_SOUND_ALIKES = dict(zip("cksztdiynm", "kczsdtyimn", strict=True))


def plant_slips(context: Context, random: Random) -> Iterator[Fault]:
    """Some people slip once, and some always spell a word their way."""
    chosen = [each for each in context.document.declarations if not each.is_imposed]
    words = sorted({w for each in chosen for w in split(each.name) if len(w) > 3 and is_english(w)})
    for word in some_of(words, _FAULTS_A_FILE, random):
        holders = [each for each in chosen if word in split(each.name)]
        typed = _slip(word, random)
        if len(word) > 6 and random.random() < _TWICE:
            typed = _slip(typed, random)
        if not holders or typed == word:
            continue
        if random.random() > _THROUGHOUT:
            holders = [random.choice(holders)]
        chosen = [each for each in chosen if each not in holders]
        is_held = random.random() < _HELD_SHIFT
        edits = [
            edit
            for each in holders
            for edit in renamed(each, _mistyped(each.name, word, typed, is_held))
        ]
        yield Fault(edits, holders[0].start, holders[0].end)


def _mistyped(name: str, word: str, typed: str, is_shift_held: bool) -> str:
    if is_shift_held and word.capitalize() in name:
        return name.replace(word.capitalize(), word[:2].upper() + word[2:])
    return replace_word(name, split(name).index(word), typed)


def _slip(word: str, random: Random) -> str:
    place = random.randrange(1, len(word))
    before, letter, after = word[:place], word[place], word[place + 1 :]
    beside = random.choice(adjacent_keys(letter) or letter)
    dropped, exchanged, doubled = stumbles_at(word, place)
    ways = {
        dropped: 5,
        exchanged: 4,
        doubled: 2,
        before + beside + after: 1,
        before + random.choice((beside + letter, letter + beside)) + after: 1,
        before + random.choice(VOWELS) + after: 4 if letter in VOWELS and after else 0,
        before + random.choice(ascii_lowercase) + after: 0.7,
        before + _SOUND_ALIKES.get(letter, letter) + after: 2,
        undoubled(word): 5,
        word.removesuffix("e"): 2,
        word + word[-1]: 1.5,
    }
    ways[word] = 0
    return random.choices(list(ways), [weight + 1e-9 for weight in ways.values()])[0]


def _plain_variables(context: Context) -> list[Declaration]:
    vocabulary = context.shared(Vocabulary)
    return [
        each
        for each in context.document.bindings
        if vocabulary.variable(each)
        and not each.is_imposed
        and style(each.name) in (None, "camelCase")
        and each.name.isalpha()
        and len(each.name) > 2
    ]


def plant_blatant_departures(context: Context, random: Random) -> Iterator[Fault]:
    """What a change may bring to reviewed code. The departures that are there have reasons."""
    plain = _plain_variables(context)
    random.shuffle(plain)
    joined = [each for each in plain if style(each.name)]
    names = {each: join(split(each.name), "snake_case") for each in joined[:1]}
    names |= {each: each.name.lower() for each in list(filter(is_an_action, joined[1:]))[:1]}
    if not context.document.traits.has_types_as_values:
        others = [each for each in plain if each not in names][: random.choice(_CAPITALISED)]
        names |= {each: join(split(each.name), "PascalCase") for each in others}
    return (Fault(renamed(each, name), each.start, each.end) for each, name in names.items())


def plant_departures(context: Context, random: Random) -> Iterator[Fault]:
    plain = _plain_variables(context)
    counts = Counter(each.name for each in plain)
    for name in (name for name in counts if counts[name] > 4 and len(name) > 5 and name.islower()):
        each = random.choice([each for each in plain if each.name == name])
        plain.remove(each)
        short = random.choice((name, consonants(name)))[:3]
        yield Fault(renamed(each, short), each.start, each.end)
    # Some people stray once, and some write a whole file their way.
    is_throughout = random.random() < _THROUGHOUT
    strays = len(plain) // 2 if is_throughout else _FAULTS_A_FILE
    way = random.randrange(_WAYS)
    for number, each in enumerate(some_of(plain, strays, random)):
        name = _departure(each, way if is_throughout else random.randrange(_WAYS))
        if name != each.name:
            end = each.end if number < _FAULTS_A_FILE else each.start
            yield Fault(renamed(each, name), each.start, end)


def _departure(declaration: Declaration, way: int) -> str:
    name = declaration.name
    # Capitals on what never changes are a constant's, and no fault.
    is_shared = declaration.scope.kind == "module" and not declaration.is_reassigned
    is_fixed = declaration.is_final or declaration.is_static or is_shared
    styles: tuple[Style, ...] = (
        "snake_case",
        "PascalCase",
        "camelCase" if is_fixed else "UPPER_CASE",
    )
    if way < len(styles):
        written = join(split(name), styles[way])
        if way < 2 and len(name) % 4 == 0:
            return "_".join(written[start:end] for start, end in word_spans(written))
        return name.upper() if written.isupper() and len(name) % 2 else written
    # Short nouns run together read as one, as in `datapath`. What is called starts with a verb.
    words = split(name)
    if len(words) > 2 and len(name) % 2:
        return camel([words[0] + words[1], *words[2:]])
    is_long = len(name) > _LONGEST_COMPOUND
    return name.lower() if is_long or is_an_action(declaration) else name


_SPELLING = Recipe(
    ("misspelled-name",),
    plant_slips,
    models=(KIND,),
    summarize=name_summary,
    summarised_files=MOST_FILES,
    planted_weight=0.5,
    untouched_weight=0.5,
    trees=300,
    files=12,
    # Planted slips never come from the list, and released code has few words that are jumbled or
    # one edit from their value's. So the examples cannot teach how seldom these signs mislead.
    steps=[
        ("well known and long", 0.5, 2.5),
        ("wrong inflection", 0.5, 2.5),
        ("correction is its type or value", 0.5, 1.3),
        ("exchanged letters", 0.5, 0.7),
    ],
    directions={
        "well-known misspelling": 1,
        "well known and long": 1,
        "corrected name is in the file": 1,
        "correction fits the words beside it": 1,
        "project files with the correction": 1,
        "strings that have it": -1,
        "pieces that the project uses": -1,
        "letters of a correction that is nearby": 1,
        "doubling": 1,
        "held shift key": 1,
        "right letters before": 1,
        "correction is expected": 1,
        "correction is its type or value": 1,
        "correction is in the file": 1,
        "correction is in the project": 1,
        "correction's commonness": 1,
        "exchanged letters": 1,
        "length": 1,
        "commonness": -1,
        "English": -1,
        "rare English": -1,
        "two edits": -1,
        "regular form": -1,
        "a proper name in the file": -1,
        "strange words in the file": -1,
        "names that have it": -1,
        "other code that has it": -1,
        "texts that have it": -1,
        "project files that have it": -1,
    },
)
SPELLING = replace(
    _SPELLING,
    unseen=(REVIEWED, PREFERRED, IN_A_COMPOUND),
    correction=replace(
        _SPELLING,
        plant=None,
        reads=labelled_only,
        unseen=(REVIEWED,),
        directions={**_SPELLING.directions, PREFERRED: -1, IN_A_COMPOUND: -1},
        steps=(),
        trees=150,
        smallest_leaf=10,
        labels_a_project=25,
        anchors=(0.7, 0.94),
    ),
)

_CONVENTION = Recipe(
    ("inconsistent-name",),
    plant_departures,
    models=(KIND,),
    summarize=name_summary,
    summarised_files=MOST_FILES,
    planted_weight=0.5,
    untouched_weight=0.0,
    anchors=(0.43, 0.995),
    trees=180,
    rate=0.085,
    files=24,
    directions={
        "spelled apart in the file": 1,
        "project files with it spelled apart": 1,
        "project files with its rarest piece": 1,
        "its own statement quotes it": -1,
        "its code has labels in its style": -1,
        "shortest piece": 1,
        "rarest piece": 1,
        "English pieces": 1,
        "pieces in other names": 1,
        "shortest part": 1,
        "longest word": 1,
        "reassigned": 1,
        "has a primitive type": 1,
        "used as data": 1,
        "value is awaited": 1,
        "a member with a capital": -1,
        "may hold a type": -1,
        "in a function": 1,
        "like names": 1,
        "share alike": 1,
        "commonness": -1,
        "English compounds with the first piece": -1,
        "longest piece": 1,
        "names an action": 1,
        "mixes styles": 1,
        "of each instance": 1,
        "capitals on an instance's field": 1,
        "project files that have it": -1,
        "strange words in the file": -1,
        "project's share in its style": -1,
    },
)
_SIGNS_OF_A_HABIT = (
    "neighbours in its style",
    "share of its neighbours in its style",
    "files of the project with this name",
    "a setter publishes it",
    "names in its style",
    "share in its style",
    "other words that the file runs together",
    MIXED,
)
_ONLY_IN_REVIEWED_CODE = (
    "its own statement quotes it",
    "a setter publishes it",
    "the file has a member, key or type of its words",
    "neighbours in its style",
    "share of its neighbours in its style",
    "its code has labels in its style",
    "files of the project with this name",
    "files of the project with it in camelCase",
    "project files with its rarest piece",
    "project files with it spelled apart",
)
"""They show that a departure has a reason. The first trees would learn what is planted instead."""
CONVENTION = replace(
    _CONVENTION,
    unseen=(REVIEWED, MIXED, MARKS_A_KIND, *_ONLY_IN_REVIEWED_CODE),
    correction=replace(
        _CONVENTION,
        plant=plant_blatant_departures,
        files=6,
        planted_weight=0.35,
        unseen=(REVIEWED,),
        directions={**_CONVENTION.directions, **dict.fromkeys(_SIGNS_OF_A_HABIT, -1)},
        trees=140,
        depth=5,
        rate=0.1,
        random_cuts=True,
        labels_a_project=25,
        labelled_weight=2,
        # Applications do that on purpose more often than the corpus's packages.
        steps=[(MARKS_A_KIND, 0, -2.5)],
        anchors=(0.68, 0.996),
    ),
)
