"""A variable, parameter or field whose name goes against the convention.

| fault | example |
| --- | --- |
| underscores | `docker_host` for `dockerHost` |
| a capital on a plain variable | `String Address` |
| capitals on what is no constant | `String STATUS = row.next()` |
| a Java constant that is not in capitals | `static final int MaxSize = 3` |
| words run together | `batterylevel`, `handlesubmit` |
| a short form | `req`, where like variables are called `request` |

The convention is the language's: camelCase. One file's habit does not change that. A whole
project's does, when at least five other files, and three in four, prefer another style. In a
snake_case project it is the camelCase names that are reported.

It is silent on:

- a file that is snake_case throughout, where fewer than five other files show a style;
- a file with several snake_case names, where twelve other files, and one in twenty, have some;
- a spelling that repeats a key or a property, as in `client_id = body.client_id`;
- a name that repeats its module's, as in `webpush = require("web-push")`;
- a short form whose full form is taken in its scope;
- a lower-case name that twelve other files of the project declare, such as `d3_event`;
- constants in capitals, static fields that are never assigned again, enum members, and variables
  that hold a class, a component, a module, a namespace or a table of constants;
- symbols (`dx_dt`, `Xbits`, `ABI`), names that start with two underscores, annotated parameters
  with an underscore, and variants (`findTarget_simple` beside `findTarget_complex`);
- the `words` of the config, and compounds that are one word in English, in most code, in five other
  files of the project, or in the file's strings, comments and libraries.

It misses the casing of types and methods, and of acronyms (`userID` beside `userId`). It mostly
leaves two short nouns run together (`datapath`), prefixes (`mContext`, `_page_size`), subscripts
(`x_0`), fields that may mirror JSON or a table's columns, and a capital on what a JavaScript module
makes once (`Users = new Collection()`). In a project that is large or has guidelines for
contributors, it reports only about a third of the rest: those that maintainers would most likely
accept, and few capitals outside Java.

Its findings are warnings, and never fail a run. `--fix` renames only variables and parameters.
"""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, RankerKey
from naturalize.analysis.names.availability import as_available
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules import Rule
from naturalize.rules.inconsistent_name.departures import Convention, Departure
from naturalize.rules.inconsistent_name.excuses import excuse, is_a_constant, is_a_habit
from naturalize.rules.inconsistent_name.features import features
from naturalize.rules.inconsistent_name.wording import Wording, is_short_form
from naturalize.semantic.declarations import VARIABLES, Declaration

_SURE_ENOUGH_TO_FIX = 0.7


def check(context: Context) -> Iterator[Candidate]:
    vocabulary = context.shared(Vocabulary)
    convention, wording = Convention(vocabulary, context.habits), Wording(context)
    chosen = [
        each for each in vocabulary.unsettled if each.kind in VARIABLES and not each.is_imposed
    ]
    names = {each.name for each in chosen}
    short = {name for name in names if is_short_form(name) and not is_a_habit(context, name)}
    suspects = short.union(filter(convention.is_suspect, names))
    for declaration in chosen:
        if declaration.name not in suspects or is_a_constant(declaration):
            continue
        is_short = declaration.name in short
        found = wording.departures(declaration) if is_short else convention.departures(declaration)
        for departure in found:
            veto = departure.veto or excuse(context, declaration)
            own = {} if veto else features(context.shared(Names), declaration)
            yield Candidate(
                declaration.start,
                declaration.name,
                own and {**own, **departure.features()},
                partial(_report, context, declaration, departure),
                veto,
            )


def _report(
    context: Context, declaration: Declaration, departure: Departure, confidence: float
) -> Finding:
    message, better, reason = departure.describe()
    found = Finding(
        "inconsistent-name",
        declaration.start,
        declaration.end,
        declaration.name,
        message,
        (better,),
        (reason,),
        confidence,
        renames=True,
        may_fix=confidence >= _SURE_ENOUGH_TO_FIX,
        may_block=False,
    )
    return as_available(context, declaration, found)


RULE = Rule(check, "names", RankerKey("convention", 5), in_tests=True, priority=2)
