"""Mutated source, and what must hold of the parser, the resolvers and the renamer on any bytes."""

import re
from random import Random

from naturalize.analysis.names.distinct import distinct_groups
from naturalize.languages import parse
from tests.fixes.adversary import rename_all

_TOKEN = re.compile(rb"[\w$]+\s*|[^\w$]\s*")
_WORDS = rb"""
( ) { } [ ] < > , ; : . ... ? ?. ! = => -> :: && || @ # * / ` ${ " ' \ // /* */ </ /> _
var let const using function class static async await yield new this super typeof delete in of
if else for while do switch case default break return try catch finally with eval arguments
import export from as get set type enum namespace declare abstract satisfies readonly private
final record instanceof when int extends implements interface throw null undefined
"""
_INSERTED = [*_WORDS.split(), b"\n", b"\r", b"\0", b"\xff", "é\u2028".encode()]


def mutant(source, random):
    """A few edits of whole tokens, many of which leave a program that still parses."""
    tokens = _TOKEN.findall(source)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        names = [index for index, token in enumerate(tokens) if token[:1].isalpha()]
        if not names:
            break
        here, there = random.randrange(len(tokens)), random.randrange(len(tokens))
        length = random.choice([1, 1, 2, 3, 8])
        match random.randrange(8):
            case 0:
                del tokens[here : here + length]
            case 1:
                tokens.insert(here, random.choice(_INSERTED) + b" ")
            case 2:
                tokens[here:here] = tokens[there : there + length]
            case 3:
                tokens[here], tokens[there] = tokens[there], tokens[here]
            case 4:
                del tokens[max(here, there) :]
            case 5:
                tokens[random.choice(names)] = random.choice(_INSERTED) + b" "
            case _:
                tokens[random.choice(names)] = tokens[random.choice(names)] + b" "
    return b"".join(tokens)


def exercise(source, dialect):
    """Check the model of ``source``, and return it with every variable renamed if it parses."""
    document = parse(source, dialect)
    named = [node for b in document.bindings for node in (b.node, *b.uses)]
    assert len(set(named + document.unresolved)) == len(named) + len(document.unresolved)
    assert not any(node.binding for node in document.unresolved)
    for binding in document.bindings:
        assert binding in binding.scope.bindings
        for node in (binding.node, *binding.uses):
            assert node.scope and node.binding is binding
            assert source[node.start : node.end].decode(errors="replace") == binding.name
    distinct_groups(document)
    outcome = rename_all(document, Random(source))
    if document.errors:
        assert outcome.source == source
        return None
    return outcome.source
