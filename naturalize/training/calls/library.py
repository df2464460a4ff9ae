"""Learn which types are libraries' and what their methods take and return."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from naturalize.analysis.calls.linking import Linked, TypeNames
from naturalize.languages.java.conventions import CONVENTIONS
from naturalize.languages.java.declarations import Declared
from naturalize.semantic import flow as f
from naturalize.semantic.flow import Unit
from naturalize.semantic.history import EXTRACTOR, UNKNOWN, Signature
from naturalize.semantic.type_names import OF_THE_PROJECT, without_dimension
from naturalize.training.calls.extraction import Corpus, Layout, declared_types, vendor
from naturalize.training.calls.signatures import SignatureCounts, owners, release_methods, signature
from naturalize.training.job import Job

_JAVASCRIPT_ROUNDS = 2
_PLATFORM_CLIENTS = 8
_BUSY = 10


@dataclass
class Learned:
    """A ``Library`` in memory. ``releases`` are the methods that release objects of any type."""

    signatures: dict[str, dict[str, Signature]] = field(default_factory=dict)
    parents: dict[str, tuple[str, ...]] = field(default_factory=dict)
    owners: dict[str, str] = field(default_factory=dict)
    releases: frozenset[str] = frozenset()

    def methods(self, type_: str) -> Mapping[str, Signature]:
        return self.signatures.get(type_, {})

    def supertypes(self, type_: str) -> tuple[str, ...]:
        return self.parents.get(type_, ())

    def owner_of(self, method: str) -> str:
        return self.owners.get(method, "")

    def stand_in(self, type_: str) -> str:
        """None, so that nothing is learned from a guess."""
        return ""


def learn_library(job: Job, corpus: Corpus) -> Learned:
    if job.language == "java":
        return _java_library(job, corpus)
    # Each round knows more fluent calls, and so the types further along a chain.
    library = Learned()
    for _ in range(_JAVASCRIPT_ROUNDS):
        tallies = _tally(corpus, library)
        shared = {
            type_: methods
            for type_, methods in tallies.items()
            if not type_.startswith(OF_THE_PROJECT) and len(_callers(methods)) > 1
        }
        releases = release_methods(tallies)
        signatures = {
            type_: {
                m: signature(type_, m, methods, [], (), releases)
                for m, t in methods.items()
                if len(t.projects) > 1
            }
            for type_, methods in shared.items()
        }
        library = Learned(
            {t: m for t, m in signatures.items() if m}, {}, owners(tallies, signatures), releases
        )
    return library


def _java_library(job: Job, corpus: Corpus) -> Learned:
    wanted = _library_types(job, corpus)
    digest = hashlib.sha1(" ".join(sorted(wanted)).encode()).hexdigest()[:8]
    declared: dict[str, Declared] = {}
    for _, found in job.shards(
        f"calls-declared-{EXTRACTOR}-{digest}", partial(declared_types, wanted), "train"
    ):
        # Some projects hold stubs or old copies of a library; the fullest declaration wins.
        declared |= {
            n: d
            for n, d in found.items()
            if n not in declared or len(d.methods) > len(declared[n].methods)
        }
    parents = {name: _ancestors(name, declared) for name in sorted(wanted | declared.keys())}
    overloads = {name: _inherited(name, parents[name], declared) for name in parents}
    first = Learned(
        {n: {m: _as_declared(n, parents[n], o) for m, o in overloads[n].items()} for n in parents},
        parents,
    )
    tallies = _tally(corpus, first)
    releases = release_methods(tallies)
    signatures = {}
    for type_ in _worth_keeping({t: tallies[t] for t in tallies.keys() & parents.keys()}):
        methods, known = tallies[type_], overloads[type_]
        for method in sorted(releases & known.keys()):
            methods.setdefault(method, SignatureCounts())
        # Where all is declared, any other method was reached through a cast.
        is_open = not declared.keys() >= {type_, *parents[type_]}
        telling = [parent for parent in parents[type_] if parent != CONVENTIONS.root_type]
        signatures[type_] = {
            method: signature(type_, method, methods, known.get(method, []), telling, releases)
            for method, tally in methods.items()
            if method in known
            or (tally.calls > 1 and (is_open or f.without_arity(method) == f.NEW))
        }
    return Learned(signatures, parents, {}, releases)


def _callers(methods: Mapping[str, SignatureCounts]) -> set[str]:
    """The projects that call any of them."""
    return {project for tally in methods.values() for project in tally.projects}


def _worth_keeping(tallies: Mapping[str, Mapping[str, SignatureCounts]]) -> list[str]:
    """Types that several projects call, and the busy ones of a platform such as Android."""
    projects = {type_: _callers(methods) for type_, methods in tallies.items()}
    clients: defaultdict[str, set[str]] = defaultdict(set)
    for type_, users in projects.items():
        clients[vendor(type_)] |= users

    def is_kept(type_: str) -> bool:
        calls = sum(tally.calls for tally in tallies[type_].values())
        is_platform = len(clients[vendor(type_)]) >= _PLATFORM_CLIENTS
        return len(projects[type_]) > 1 or (is_platform and calls >= _BUSY)

    return sorted(filter(is_kept, tallies))


def _library_types(job: Job, corpus: Corpus) -> frozenset[str]:
    """The types in use whose publisher has clients in more than one project."""
    layout = Layout(path for p in job.projects_in("train") for path in p.files)
    exists = cache(layout.has)
    clients: defaultdict[str, set[str]] = defaultdict(set)
    used: set[str] = set()
    for project, unit in _units(corpus):
        written = {slot.type for flow in unit.flows for slot in flow.slots}
        written.update(op.owner for flow in unit.flows for op in flow.ops)
        own = f"{unit.imports.packages[0]}."
        for name in written:
            type_ = unit.imports.resolve(without_dimension(name), exists)
            if "." in type_[1:] and not (type_.startswith(own) and type_[len(own)].isupper()):
                used.add(type_)
                clients[vendor(type_)].add(project)
    return frozenset(type_ for type_ in used if len(clients[vendor(type_)]) > 1)


def _ancestors(name: str, declared: Mapping[str, Declared]) -> tuple[str, ...]:
    found = [name]
    for type_ in found:
        found += (
            [t for t in declared[type_].supertypes if t not in found] if type_ in declared else []
        )
    return tuple(dict.fromkeys((*found[1:], CONVENTIONS.root_type)))


def _inherited(
    name: str, parents: Iterable[str], declared: Mapping[str, Declared]
) -> dict[str, list[Signature]]:
    methods: dict[str, list[Signature]] = {}
    for type_ in (name, *parents):
        for method, overloads in declared[type_].methods.items() if type_ in declared else ():
            known = methods.setdefault(method, [])
            known += [o for o in overloads if all(o.parameters != k.parameters for k in known)]
    return methods


def _as_declared(type_: str, parents: tuple[str, ...], overloads: list[Signature]) -> Signature:
    results = {overload.returns for overload in overloads}
    return (
        overloads[0]
        if len(results) == 1 or overloads[0].returns in (type_, *parents)
        else Signature()
    )


def _units(corpus: Corpus) -> Iterator[tuple[str, Unit]]:
    return ((project, file.unit()) for project, files in corpus for file in files)


def _tally(corpus: Corpus, library: Learned) -> dict[str, dict[str, SignatureCounts]]:
    tallies: defaultdict[str, defaultdict[str, SignatureCounts]] = defaultdict(
        partial(defaultdict, SignatureCounts)
    )
    for project, unit in _units(corpus):
        names = TypeNames(unit, library)
        for flow in unit.flows:
            linked = Linked(flow, names)
            chains = Counter(op.result for op in flow.ops if op.kind == f.CALL)
            for index, callee in linked.callees.items():
                op = flow.ops[index]
                if op.inputs[0] or callee.owner != UNKNOWN:
                    tallies[callee.owner][callee.method].add(
                        project, linked, index, chains[op.result] > 1
                    )
    return {type_: dict(methods) for type_, methods in tallies.items()}
