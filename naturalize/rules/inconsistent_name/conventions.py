"""Where a name departs from what its file or its project does. Each convention is counted."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from naturalize.analysis.names import idioms
from naturalize.analysis.names.evidence import phrase, worded
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.styles import lower_case_styles
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.name_graph import Variable
from naturalize.syntax.filetypes import Language
from naturalize.text.casing import Style, join, style, unmarked
from naturalize.text.english import is_english
from naturalize.text.spelling import is_shortened
from naturalize.text.words import split

_WORDING_ROLES = ("type", "from", "each", "callback", "parameter")
_PLAIN_VALUES = frozenset({"number", "string", "boolean", "array"})
_JOININGS: tuple[Style, Style] = ("snake_case", "camelCase")
_STRONG = 0.8
# A matter of style does not stop a commit.
_SUREST = 0.88
_BY_THE_CORPUS = 0.7
_FEWEST = 3
_AMONG = 12
_FEWEST_FOR_WORDING = 4


class Departure(NamedTuple):
    message: str
    suggestion: str
    evidence: str
    confidence: float


class Conventions:
    def __init__(self, names: Names) -> None:
        self.names = names

    def departures(self, variable: Variable) -> Iterator[Departure]:
        if variable.imposed:
            return
        how = style(variable.name)
        if how == "snake_case" or (how == "camelCase" and self._has_snakes):
            yield from self._joining(variable)
        elif how in ("PascalCase", "UPPER_CASE"):
            yield from self._capital(variable)
        if how in (None, "camelCase"):
            yield from self._run_together(variable)
            yield from self._wording(variable)

    @cached_property
    def _styles(self) -> Counter[str]:
        return Counter(lower_case_styles(self.names.document).values())

    @cached_property
    def _has_snakes(self) -> bool:
        return "snake_case" in self._styles or "snake_case" in self._projects_styles

    @cached_property
    def _projects_styles(self) -> Mapping[str, int]:
        return self.names.habits.table("casing").get("variables", {})

    def _joining(self, variable: Variable) -> Iterator[Departure]:
        name = variable.name
        own, usual = _JOININGS if style(name) == _JOININGS[0] else _JOININGS[::-1]
        if _is_notation(self.names, variable) or _repeats_a_key(self.names, variable):
            return
        support = list(self._support(usual, own))
        if (
            not support
            or _is_established(self.names, variable)
            or _is_also_data(self.names, variable)
        ):
            return
        before, core, after = unmarked(name)
        mended = before + join(split(core), usual) + after
        for evidence, confidence in support:
            yield Departure(f"`{name}` is {own} in {usual} code", mended, evidence, confidence)

    def _support(self, usual: Style, own: Style) -> Iterator[tuple[str, float]]:
        """The file speaks first, then the project, and without one the corpus."""
        agree, differ, project = self._styles[usual], self._styles[own] - 1, self._projects_styles
        # Only a stray is reported: several names in one style are a choice.
        if differ > max(1, agree / _AMONG):
            return
        here = f"{agree} of the {agree + differ} other compound names in this file use {usual}"
        if confidence := _strength(agree, differ, _FEWEST):
            yield here, confidence
        theirs, ours = project.get(usual, 0), project.get(own, 0)
        if confidence := _strength(theirs, ours, _FEWEST):
            yield f"{theirs} of the {theirs + ours} files of this project use {usual}", confidence
        if not project and agree and not differ:
            corpus = self.names.models.get(_corpus_styles, self.names.document.language)
            if _strength(corpus[usual], corpus[own], _FEWEST):
                share = corpus[usual] / (corpus[usual] + corpus[own])
                yield f"{here}, as do {share:.0%} of the corpus's", _BY_THE_CORPUS

    def _capital(self, variable: Variable) -> Iterator[Departure]:
        """Capitals mark types, components and constants, so it must visibly be none of them."""
        name, binding = variable.name, variable.binding
        words = split(name)
        if not variable.is_local or not words or max(map(len, words)) < 4:
            return
        if style(name) == "PascalCase" and name[:2].isupper():
            return
        if style(name) == "UPPER_CASE":
            is_plain = bool(binding.value) and any(u.role == "written" for u in binding.references)
            # Where several change, capitals are the file's way to mark its settings.
            is_plain &= self._initials[1] <= _FEWEST
        else:
            is_plain = not self.names.document.traits.has_types_as_values or (
                binding.value is not None
                and binding.value.kind in _PLAIN_VALUES
                and all(use.role != "rendered" for use in binding.references)
            )
        if is_plain and not _repeats_a_key(self.names, variable):
            lower, upper = self._initials
            if confidence := _strength(lower, upper - 1, _FEWEST):
                before, _, after = unmarked(name)
                snakes = self._styles["snake_case"] > self._styles["camelCase"]
                mended = before + join(words, "snake_case" if snakes else None) + after
                evidence = (
                    f"{lower} of the {lower + upper - 1} other locals here start in lower case"
                )
                yield Departure(f"`{name}` starts with a capital", mended, evidence, confidence)

    @cached_property
    def _initials(self) -> tuple[int, int]:
        local = {variable.name for variable in self.names.chosen if variable.is_local}
        upper = sum(style(name) in ("PascalCase", "UPPER_CASE") for name in local)
        return len(local) - upper, upper

    def _run_together(self, variable: Variable) -> Iterator[Departure]:
        """``batterylevel``, where the code that it comes from or goes to has ``BatteryLevel``."""
        name, words, names = variable.name, split(variable.name), self.names
        for place, word in enumerate(words):
            if len(word) < 8 or names.lexicon.files(word) > 1 or names.project_files(word):
                continue
            if self._styles["camelCase"] < _FEWEST or _is_one_word(names, variable, word):
                continue
            spelled = (
                (cue, parts)
                for cue in worded(variable)
                for parts in pairwise(split(cue.label))
                if "".join(parts) == word
            )
            for cue, parts in spelled:
                if _is_also_data(names, variable):
                    return
                before, _, after = unmarked(name)
                mended = before + join((*words[:place], *parts, *words[place + 1 :]), None) + after
                yield Departure(f"`{name}` runs two words together", mended, phrase(cue), 0.8)

    def _wording(self, variable: Variable) -> Iterator[Departure]:
        """``req``, where like variables are called ``request``."""
        name, names = variable.name, self.names
        if len(name) > 5 or not name.isalpha() or not name.islower():
            return
        if len(name) > 3 and is_english(name):
            return
        # `db` and `el` are words of their own to any programmer.
        if len(name) == 2 and names.lexicon.is_frequent(name):
            return
        project = names.habits.table("names")
        for cue in variable.cues:
            if cue.role not in _WORDING_ROLES:
                continue
            here = self._by_cue[cue.key]
            tallies = (
                (here, 1, "like variables in this file are"),
                (project.get(cue.key, {}), 0, "files of this project have it"),
            )
            for counts, own, what in tallies if here[name] < 3 else ():
                usual = max(counts, key=counts.__getitem__, default=name)
                if len(usual) <= len(name) + 1 or not is_shortened(name, usual.lower()):
                    continue
                # A participle or another short form would be no gain.
                if usual.endswith("ed") or not all(map(names.lexicon.is_spelled_out, split(usual))):
                    continue
                agree, total = counts[usual], sum(counts.values()) - own
                confidence = _strength(agree, total - agree, _FEWEST_FOR_WORDING)
                if confidence and self._is_worth_writing_out(variable, usual):
                    evidence = f"{phrase(cue)}; {agree} of {total} {what} called `{usual}`"
                    message = f"`{name}` is called `{usual}` elsewhere"
                    yield Departure(message, usual, evidence, confidence)

    def _is_worth_writing_out(self, variable: Variable, usual: str) -> bool:
        names = self.names
        is_beside_its_namesake = names.graph.is_taken(variable, usual)
        return (
            variable.binding.lines > (4 if len(variable.name) < 3 else 1)
            and not is_beside_its_namesake
            and not any(veto(names, variable) for veto in idioms.VETOES)
        )

    @cached_property
    def _by_cue(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {}
        for variable in self.names.chosen:
            for cue in variable.cues:
                if cue.role in _WORDING_ROLES:
                    found.setdefault(cue.key, Counter())[variable.name] += 1
        return found


def _corpus_styles(store: ModelStore, language: Language) -> Counter[Style | None]:
    return Counter(map(style, store.get(NameModel.load, language).speller.names))


def _strength(agree: int, differ: int, fewest: int) -> float:
    """The share that agrees, held back while there are few; 0 for no strong convention."""
    if agree < fewest or agree < _STRONG * (agree + differ):
        return 0
    return min(_SUREST, agree / (agree + 1.5 * differ + 0.7))


def _is_notation(names: Names, variable: Variable) -> bool:
    """An underscore that marks a subscript (``x_0``), a qualifier or a prefix such as ``opt_``."""
    parts = unmarked(variable.name)[1].split("_")
    if len(parts) == 1:
        return False
    if any(len(part) < 2 or part != part.lower() or part[0].isdigit() for part in parts):
        return True
    prefix = parts[0]
    if len(prefix) > 3:
        return False
    fellows = [t for t in names.tokens_by_word.get(prefix, ()) if t.startswith(prefix + "_")]
    return len(fellows) > 1 or not prefix.isalpha()


def _is_one_word(names: Names, variable: Variable, word: str) -> bool:
    """A type ``Frameset`` or a key "userslug" makes it one word for this variable too."""
    labels = (cue.label for cue in variable.cues if not cue.about)
    is_theirs = is_english(word) or any(word in split(label) for label in labels)
    return is_theirs or _repeats_a_key(names, variable)


def _is_established(names: Names, variable: Variable) -> bool:
    """A name that the file or the project uses again and again is a convention of its own."""
    in_project = names.habits.table("names").get("any", {}).get(variable.name, 0)
    return max(names.graph.name_counts[variable.name], in_project) > _FEWEST


def _is_also_data(names: Names, variable: Variable) -> bool:
    """The file has a property or a string of the same spelling, which the name mirrors."""
    return unmarked(variable.name)[1].encode() in names.keys


def _repeats_a_key(names: Names, variable: Variable) -> bool:
    """The spelling is an interface's: a property's, or a field's that a framework may fill."""
    binding = variable.binding
    if binding.kind == "field":
        return binding.is_annotated or not any(
            cue.role == "from" and not cue.about for cue in variable.cues
        )
    roles = {"from", "stored"}
    if names.document.traits.has_keys_as_members:
        roles.add("literal")
    return any(cue.role in roles and cue.label == variable.name for cue in variable.cues)
