"""Which way each feature may push. With few real faults to learn from, this keeps trees sane."""

from naturalize.analysis.names.declaration_features import (
    BREVITY,
    NAMESAKE_FILES,
    NUMBER_BY_SOURCE,
    RARITY,
    STRANGENESS,
    SUITS_ITS_KIND,
)
from naturalize.analysis.names.doubts import SWAP
from naturalize.analysis.names.reach import IN_TEXT, STRETCH
from naturalize.analysis.names.spellings import POOR, SAYS, UNCOMMON, UNREADABLE
from naturalize.analysis.names.suggestions import IDEAL
from naturalize.analysis.names.surprise import (
    ARBITRARY,
    CITED,
    CLOSENESS,
    EVIDENT,
    NUMBERED_ELEMENT,
    OTHER_NUMBER,
    OUT_OF_PLACE,
    SHORT_FOR_IT,
    UNRELATED,
)
from naturalize.analysis.names.use_features import (
    ARITHMETIC,
    BITS,
    CREDITS,
    NAMED_ALIKE,
    NUMBER_BY_USAGE,
    SHORT_IN_FILE,
    SYMBOL,
    WORD_RARITY,
)
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.training.rankers.recipe import directed

_SHARED = directed(
    (
        "gap at a glance",
        "gap to the expected name",
        "gap to the likeliest name",
        UNRELATED,
        "the model's score for the expected name",
        "the code spells the expected name",
    ),
    (
        "is also a key",
        "share of its words that its value spells",
        "its value spells its last word",
        "its uses spell a word of it",
        "its function's name has a word of it",
        NAMESAKE_FILES,
        NAMED_ALIKE,
        "fit at a glance",
        "the model's score for it",
        "the model's score for it, less its usual one",
        "the model's score for its last word",
        "the model expects a word of it",
        "the model expects its last word",
        "relatedness to the likely names",
        "relatedness to its value's words",
        "share of its words that its declaration spells",
        "its declaration spells its last word",
        "members and types with its rarest word",
        "a comment has its rarest word",
    ),
)

CRYPTIC = _SHARED | directed(
    (
        "uses",
        "lines",
        STRETCH,
        "lines that it stands in",
        "members used",
        "has its members used",
        "is outside any function",
        "ends in a number",
        "how often this name is numbered",
        "repeats a name but for its number",
        "abbreviates its declaration",
        "its type or source is the expected name",
        "the expected name is free",
        EVIDENT,
        SHORT_FOR_IT,
        NUMBERED_ELEMENT,
        POOR,
        UNREADABLE,
    ),
    (
        "letters",
        SAYS,
        "how much its last word says",
        "how alike this name's values are",
        "is the initials of its type",
        "is a loop's counter",
        "is counted up or down",
        "is a callback's parameter",
        "is an index",
        "is caught",
        "is one of a series",
        "the model expects a short name",
        ARITHMETIC,
        BITS,
        SYMBOL,
        "its code spells its number",
        "a comment describes it",
        IN_TEXT,
        BREVITY,
    ),
)

NOT_FOR_CRYPTIC = frozenset(
    {
        "names a boolean",
        "names a collection",
        "names a function",
        "is a plural",
        "is a result named like an action",
        "letters of its shortest word",
        "other names in the file with its last word",
        SUITS_ITS_KIND,
        "suits the expected kind of value",
        "gain from the other number",
        "the model expects another number",
        SWAP,
        "how much its source's other word says",
        "relatedness to its source's other word",
        NUMBER_BY_SOURCE,
        NUMBER_BY_USAGE,
        CLOSENESS,
        OTHER_NUMBER,
        OUT_OF_PLACE,
        STRANGENESS,
        UNRELATED,
    }
)

MISLEADING = _SHARED | directed(
    (
        "is a result named like an action",
        "is awaited",
        "gain from the other number",
        "the model expects another number",
        "has another number than its source",
        "differs from its value in one word",
        "a neighbour is named after its source",
        WRONG_NUMBER,
        "a name stands out at a glance",
        "how sure a kind of value it names",
        SWAP,
        "the chance of the model's likeliest names",
        OTHER_NUMBER,
        OUT_OF_PLACE,
    ),
    (
        CLOSENESS,
        NUMBER_BY_SOURCE,
        NUMBER_BY_USAGE,
        SUITS_ITS_KIND,
        "suits the expected kind of value",
        "relatedness to the expected name",
        "the model expects an unknown name",
        "other names in the file with its last word",
        "is called",
        "is a participle",
        "shortens a word of its value",
        "abbreviates its declaration",
        UNREADABLE,
    ),
)

FOR_MISLEADING = frozenset(
    {
        *MISLEADING,
        "words",
        "is a plural",
        "how much its last word says",
        "is in capitals",
        UNCOMMON,
        "names a boolean",
        "names a collection",
        "names a function",
        "has a type",
        "is newly made",
        "how much its source's other word says",
        "relatedness to its source's other word",
        "is a literal",
        "is a parameter",
        "visibly holds: collection",
        "visibly holds: boolean",
        "visibly holds: function",
    }
)
"""Planted names differ from real ones in ways that say nothing of a fault, such as their length."""

IN_REVIEWED_CODE = directed((*IDEAL, ARBITRARY, RARITY, WORD_RARITY), (CREDITS, CITED)) | {
    SHORT_IN_FILE: 0
}
"""Only the corrections see these. The labelled careless projects would teach them by chance."""

_OF_SHORT_FORMS = (SHORT_FOR_IT, UNREADABLE, "letters", "abbreviates its declaration")
CRYPTIC_CORRECTION = CRYPTIC | dict.fromkeys(_OF_SHORT_FORMS, 0) | IN_REVIEWED_CODE

APTNESS = directed(
    (
        "score",
        "is the expected name",
        "good names with a word of it",
        "is evident",
        "is what its call gives",
        "is an element's name",
        "is named after its call's owner",
        NUMBER_BY_SOURCE,
        NUMBER_BY_USAGE,
        "is the present name written out",
        "is so word by word",
        "has the present initials",
        "suits the kind of value",
        "share of its words that the code spells",
        "how close it is to the present name",
        "files of the project with it",
        "the file's members and types have its words",
        "hides no outer variable",
    ),
    (
        "gap to the best",
        "another name is evident",
        "the code spells the present name's words",
        "a closer name is on offer",
        "its rank among the good names",
        "is a member that is used on it",
    ),
)
