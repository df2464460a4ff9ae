"""Lay the learned parts out as ``CallModel`` reads them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from naturalize.scoring.calls.keys import (
    is_general,
    name_of,
    parse_key,
    port_name,
    short_name,
    spelled_word,
)
from naturalize.scoring.calls.protocols import Protocol
from naturalize.scoring.calls.records import pack_records
from naturalize.scoring.calls.screen import (
    Condition,
    Entry,
    protocol_entries,
    tabulate,
    trigger_names,
    word_entry,
)
from naturalize.scoring.store import Array
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import Signature
from naturalize.semantic.type_names import is_named_by_maker
from naturalize.text.words import split
from naturalize.training.calls.language import Text
from naturalize.training.calls.library import Learned

_NAMESAKE_SENTENCES = 20

Signatures = Mapping[str, Mapping[str, Signature]]
Steps = Mapping[str, Mapping[str, int]]


def pack(
    library: Learned,
    protocols: Mapping[str, Protocol],
    borrowers: Mapping[str, float],
    texts: Mapping[str, Text],
    sequenced: Steps,
) -> dict[str, Array]:
    types = {
        type_: (library.methods(type_), library.supertypes(type_))
        for type_ in library.signatures.keys() | _referred_to(library)
    }
    tables = {
        "owners": library.owners,
        "namesakes": _namesakes(library, texts),
        "borrowers": borrowers,
        **screens(protocols, library.signatures, library.releases, sequenced),
    }
    return {
        **pack_records("types", types),
        **pack_records("protocols", protocols),
        **pack_records("sentences", {type_: text.record() for type_, text in texts.items()}),
        **pack_records("tables", tables),
    }


def screens(
    protocols: Mapping[str, Protocol],
    signatures: Signatures,
    releases: frozenset[str],
    sequenced: Steps,
) -> dict[str, object]:
    """The tables by which the rules choose the functions and the objects to follow."""
    final = sorted(map(name_of, releases))
    triggers = {name_of(order.last) for protocol in protocols.values() for order in protocol.orders}
    triggers |= trigger_names(key for key, protocol in protocols.items() if protocol.requirement)
    entries = (
        entry for key in sorted(protocols) for entry in protocol_entries(key, protocols[key])
    )
    return {
        "screen": tabulate([*entries, *_makers(protocols, signatures)])
        | {name: [Condition()] for name in final},
        "triggers": sorted(triggers.union(final)),
        "sequenced": sequenced,
        "sequenced screen": tabulate(
            word_entry(type_, word) for type_, words in sequenced.items() for word in words
        ),
    }


def _makers(protocols: Mapping[str, Protocol], signatures: Signatures) -> Iterator[Entry]:
    """The methods that give a resource. In a chain, no variable spells its type."""
    resources = {
        parse_key(key).type
        for key, protocol in protocols.items()
        if is_general(key) and protocol.requirement and protocol.requirement.releases
    }
    for owner, methods in sorted(signatures.items()):
        for method, signature in sorted(methods.items()):
            if signature.returns in resources and signature.returns != owner:
                yield name_of(method), Condition(f" {spelled_word(owner)} ")


def _referred_to(library: Learned) -> set[str]:
    """Exceptions, whose supertypes say whether they are checked."""
    signatures = (s for methods in library.signatures.values() for s in methods.values())
    return {thrown for signature in signatures for thrown in signature.throws}


def _namesakes(library: Learned, texts: Mapping[str, Text]) -> dict[str, str]:
    """Types by the words of their names. One word, such as ``Response``, needs its package."""
    uses = Counter({t: texts[t].sentences.total() if t in texts else 0 for t in library.signatures})
    found: dict[str, str] = {}
    for type_, count in uses.most_common():
        words = split(short_name(type_))
        # A class of factories has no histories, but gives the types of those that follow.
        makes = any(
            s.returns in texts for m, s in library.methods(type_).items() if not takes_nothing(m)
        )
        if (
            (count >= _NAMESAKE_SENTENCES or makes)
            and len(words) > 1
            and not is_named_by_maker(type_)
        ):
            found.setdefault(" ".join(words), type_)
        if count and type_[0].islower() and not is_named_by_maker(type_) and "/" not in type_:
            found.setdefault(port_name(type_), type_)
    return found
