"""What a file and its project show about how their names came to be.

A project has had its names reviewed if it has guidelines for contributors, has grown large or half
as large with tests, or is published under a copyright notice. A file that credits a source, where
few others do, may have been copied in.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from math import log
from typing import NamedTuple

from naturalize.semantic.comments import comment_texts
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.habits import Habit, Habits, Summary

_TABLE, _KEY = "care", "files"
_ALL, _LARGE, _BRIEF = "all", "large", "with long-lived letters"
_CREDITED, _PUBLISHED, _TESTS = "with credits", "with a notice", "tests"
_GUIDED = "guidelines"
_GUIDELINES = re.compile(
    r"(\.github/|\.gitlab/|docs/)?"
    r"((contributing|codeowners|code[-_]of[-_]conduct)(\.(md|rst|txt|adoc))?$|security\.md$"
    r"|(issue|pull_request|merge_request)_templates?(/|(\.md|\.txt)?$))",
    re.IGNORECASE,
)
"""Where GitHub and GitLab look for them."""
_MANY_NAMES = 20
_LONG_LIFE = 5
_PRIOR_FILES = 10
MOST_FILES = 200
"""Training reads no more of a project for its naming habits."""
_YOUNG, _SETTLED = 35, 55
"""In large files. The corpus has no unreviewed projects to fit these to."""
_NOTICES = ("copyright", "spdx-license")
_CREDITS = ("copyright", "license", "licence", "://")


class Head(NamedTuple):
    """What the comments before a file's first local say."""

    has_notice: bool
    has_credits: bool


@once_a_file
def _head(document: Document) -> Head:
    first = min([each.start for each in _variables(document) if each.scope.function], default=0)
    text = " ".join(comment_texts(document, 0, first)).lower()
    return Head(*(any(word in text for word in words) for words in (_NOTICES, _CREDITS)))


def _variables(document: Document) -> list[Declaration]:
    return [each for each in document.bindings if each.kind in VARIABLES]


def _is_long_lived(binding: Declaration) -> bool:
    is_plain = binding.form != "catch" and binding.name.isalpha() and not binding.is_in_loop_head
    return is_plain and binding.lines >= _LONG_LIFE


def care_habits(document: Document, is_test: bool) -> Iterator[Habit]:
    variables, head = _variables(document), _head(document)
    holds = {
        _ALL: True,
        _LARGE: len({variable.name for variable in variables}) >= _MANY_NAMES,
        _BRIEF: any(_is_long_lived(each) for each in variables if len(each.name) == 1),
        _CREDITED: head.has_credits,
        _PUBLISHED: head.has_notice,
        _TESTS: is_test,
    }
    return ((_TABLE, _KEY, kind) for kind in holds if holds[kind])


def repository_habits(paths: Iterable[str]) -> Summary:
    """What the paths of all tracked files show, from the top of their repository."""
    return {(_TABLE, _KEY, _GUIDED): 1} if any(map(_GUIDELINES.match, paths)) else {}


class Surroundings:
    def __init__(self, document: Document, habits: Habits) -> None:
        self._head = _head(document)
        self._files = partial(habits.rough_count, _TABLE, _KEY)
        self._all = self._files(_ALL)

    @property
    def reviewed(self) -> float:
        """From 0 for a young project to 1 for one whose names are settled."""
        large = self._files(_LARGE)
        # A scaffold writes a test for every file, so tests alone show nothing.
        size = large if large >= _SETTLED else large + min(self._files(_TESTS), large)
        grown = (size - _YOUNG) / (_SETTLED - _YOUNG)
        if grown >= 1 or self._head.has_notice or self._files(_GUIDED):
            return 1
        return max(grown, self._share(_PUBLISHED))

    @property
    def brevity(self) -> float:
        return self._share(_BRIEF)

    def _share(self, kind: str) -> float:
        """A few files settle nothing."""
        return self._files(kind) / (self._all + _PRIOR_FILES)

    @property
    def strange_credits(self) -> float:
        """How unusual it is here for a file to name a licence or a source, if this one does."""
        return self.rarity(self._files(_CREDITED)) if self._head.has_credits else 0

    def rarity(self, files: int) -> float:
        """Of what so many other files have: 0 if all do, and in a project that has none."""
        share = files / max(self._all, MOST_FILES)
        return log((min(self._all, MOST_FILES) + 1) / (share * MOST_FILES + 1))
