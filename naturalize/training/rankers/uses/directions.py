"""The features that can only speak for a candidate, and those that can only speak against it.

Without these, the trees would learn the accidents of planting.
"""

_FACTS = ("awaited", "followed by a return", "used")
_PLACES = ("here", "here, on any owner", "in the corpus", "in the corpus, on any owner")

_FOR = (
    *(
        f"{how} {fact} {place}"
        for how in ("share", "times")
        for fact in _FACTS
        for place in _PLACES
    ),
    "declared to give a promise",
    "the promise is tested",
    "stands beside an awaited call",
    "share that closes a branch here",
    "share that closes a branch in the corpus",
    "is called again afterwards",
    "what it answers through is used afterwards",
    "a missing value is used afterwards",
    "the branch tests a first parameter",
    "declared only to compute",
    "share thrown",
    "share assigned back",
    "the parameters fit the other order",
    "odds of the other order here",
    "odds of the other order in the corpus",
    "the declaration is certain",
    "the worse fit in the other order",
    "letters in the shorter parameter",
    "the odd word is no word",
    "letters in the name",
    "uses of the near name here",
    "uses of the near name on this owner",
    "uses of the near name in the corpus",
    "the near name is declared for this owner",
    "the near name is used alike",
    "declared as a function",
    "declared with a result",
    "declared without parameters",
    "calls whose result is examined",
    "times used as a sequence",
    "is declared as an array",
    "the slot is named for the sibling",
    "the method is named for the sibling",
    "it also goes to its own slot",
    "a parallel line changes the word",
    "places where the word changes",
    "further lines that vary there",
    "the sibling occurs in the file",
    "a guard tests the one and not the other",
    "the guard repeats an earlier one",
    "the earlier guard leaves",
    "the other has a like guard",
    "the sibling is never used",
    "the sibling's name is usual in that place",
    "they have one type",
    "slots that take their own name from that owner",
    "uses of the member on the sibling here",
    "uses of it as an owner here",
    "the helpers have one supertype",
    "the other helper has a class like this one",
)
_AGAINST = (
    *(f"times not {fact} {place}" for fact in _FACTS for place in _PLACES[:2]),
    "has a comment",
    "declared to give no promise",
    "its variable is returned",
    "its variable goes into an array",
    "the branch has an alternative",
    "the branch assigns",
    "declared with no result of its own",
    "is given a function with statements",
    "the better fit in this order",
    "the parameters' types differ",
    "functions with this order here",
    "its function is named for turning",
    "uses of the name here",
    "uses of the name in other files",
    "uses of the name in the corpus",
    "the name is declared here",
    "the name is quoted here",
    "the name is declared for this owner",
    "differs in a digit",
    "is called nearby",
    "share tested in the corpus",
    "times used as a number",
    "the two are exchanged",
    "the sibling goes to such a slot too",
    "further lines that do not vary there",
    "uses of the sibling",
    "other unused variables beside it",
)

DIRECTIONS = dict.fromkeys(_FOR, 1) | dict.fromkeys(_AGAINST, -1)
