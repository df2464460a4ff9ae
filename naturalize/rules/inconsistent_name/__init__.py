"""A name whose casing or wording goes against a strong convention of its file or its project.

| fault | example |
| --- | --- |
| words joined another way | `docker_host` in camelCase code, or the reverse |
| a capital on a plain variable | `String Address` |
| words run together | `batterylevel = getBatteryLevel()` |
| a short form | `req`, where like variables are called `request` |

No style is assumed. The rule counts the file's other names and the
project's files, and speaks when at least four in five agree. Where a file has only a name or two to
compare with, the corpus must join words their way too. The counts are its evidence. Its
findings are warnings, unless `fail-confidence` is lowered.

It is silent on:

- a spelling that repeats a property or a key of the file, as in `client_id = body.client_id`;
- fields that a framework may fill by name;
- subscripts (`x_0`), qualifiers (`userName_old`) and a file's own prefixes (`opt_`);
- a file with several names in the other style, and a name that is declared four times or more;
- a full word where the convention is a short one.
"""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.file_names import Names, finding
from naturalize.rules import Rule
from naturalize.rules.inconsistent_name.conventions import Conventions


def check(context: Context) -> Iterator[Finding]:
    names = context.shared(Names)
    conventions = Conventions(names)
    for variable in names.chosen:
        for message, suggestion, evidence, confidence in conventions.departures(variable):
            if legal := names.legal(variable, [suggestion]):
                yield finding(
                    "inconsistent-name",
                    variable,
                    message,
                    legal,
                    [evidence],
                    confidence,
                    may_fix=True,
                )
                break


RULE = Rule(check, "names", in_tests=True, priority=2)
