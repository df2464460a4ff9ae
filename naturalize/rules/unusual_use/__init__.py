"""A function is used as if it were its result, or an array as if it were its length.

```js
if (isLoggedIn) { … }                // a function, so always true
for (let i = 0; i < items; i++) { …  // `items.length`
names.length();                      // never called anywhere else
```

It reports:

- a function that is tested or computed with, when the project declares it with a result and
  otherwise only calls it;
- a method that is computed with, when other projects nearly always call it, as in `Date.now - t`;
- a value compared with a number, when the same function indexes it, loops over it or uses a
  member of arrays or strings on it, or when it comes from such a method as `filter`;
- a call of the length of an array or a string;
- a statement that only names a method, as `event.preventDefault;` does.

It is silent on a test of whether a function exists: one that is called nearby, is a parameter or is
assigned again. A tested method counts only if it is declared for that very owner, and an imported
name only if it is tested and comes from the project. It is also silent on `length()` of an object
with methods of its own, and on an assertion such as `expect(a).to.exist`.

It misses a function that is passed or stored in place of its result, and `if (items)` for an array
that may be empty. JavaScript and TypeScript only: Java's compiler refuses these.
"""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER
from naturalize.rules import Rule
from naturalize.rules.unusual_use.functions import called_lengths, idle_methods, uncalled_functions
from naturalize.rules.unusual_use.lengths import unmeasured


def check(context: Context) -> Iterator[Candidate]:
    document = context.document
    if document.traits.has_functions_as_values:
        yield from uncalled_functions(document, context.shared(Knowledge))
        yield from idle_methods(document, context.shared(Knowledge))
        yield from called_lengths(document, context.shared(Knowledge))
    if document.traits.length_member:
        yield from unmeasured(document, context.shared(Knowledge))


RULE = Rule(check, "uses", RANKER)
