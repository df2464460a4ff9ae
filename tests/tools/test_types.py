"""The evidence for types, and the model that reads it."""

import itertools

import numpy as np
import pytest

from naturalize.languages import parse
from naturalize.languages.javascript.types.graph import Slots
from naturalize.languages.javascript.types.labels import LABELS, TYPE_LABELS
from naturalize.languages.javascript.types.written import reduce, signature_types
from naturalize.scoring.types.encoding import encode
from naturalize.scoring.types.model import TypeModel
from naturalize.semantic.slots import SlotGraph
from tests.oracles import require_module


def slots_of(source, dialect="javascript"):
    return Slots(parse(source.encode(), dialect))


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("String", "string"),
        ("?number=", "number"),
        ("'a' | 'b' | undefined", "string"),
        ("Array.<string|number>", "Array"),
        ("(string|number)[]", "Array"),
        ("readonly [a: string, b: number]", "Array"),
        ("...string", "Array"),
        ("function(string): number", "Function"),
        ("function(): string[]", "Function"),
        ("function[]", "Array"),
        ("(a: string) => void | string", "Function"),
        ("{a: () => void}", "Object"),
        ("Record<string, number>", "Object"),
        ("Promise<Array<() => void>>", "Promise"),
        ("(boolean|null)", "boolean"),
        ("value is string", "boolean"),
        ("Buffer", "named"),
        ("string|number", "mixed"),
        ("*", "mixed"),
        ("T", "mixed"),
        ("void", None),
    ],
)
def test_written_types_reduce_to_labels(written, label):
    assert reduce(written) == label


@pytest.mark.parametrize(
    ("body", "proven"),
    [
        ("return a < b", "boolean"),
        ("return a + `x`", "string"),
        ("return a * b", "number"),
        ("const c = new Map(); return c", "Map"),
        ("if (a) return []; return b ? [a] : [b]", "Array"),
        ("return a + b", None),
        ("return a + 1", None),
        ("return a && !b", None),
        ("return a * 2n", None),
        ("if (a) return 1", None),
        ("if (a) return; return 1", None),
        ("class Map {} return new Map()", None),
        ("let c = 1; c = a; return c", None),
        ("const c = c; return c", None),
    ],
)
def test_only_what_is_proven_is_given(body, proven):
    slots = slots_of(f"function f(a, b) {{ {body} }}")
    (result,) = slots.results.values()
    assert slots.graph.given.get(result) == proven


def test_annotations_and_comments_leave_no_trace_in_the_evidence():
    plain = """class A { x = 1;
        m(a, b = [], {c} = {}, ...r) { this.y = a; return b.length + g(a) } }
        function g(q) { const t = q.trim(); return t }"""
    typed = """class A { private x: number = 1;
        /** @param {string} a */ public m<T>(this: A, a: string, b: T[] = [], {c}: O = {},
        ...r: any[]): number { this.y = a as string; return b!.length + g(a) } }
        function g(q?: string): q is Z { const t: typeof q = q.trim(); return t }"""
    assert slots_of(typed, "typescript").graph == slots_of(plain).graph


def test_jsdoc_is_read_as_people_write_it():
    document = parse(
        b"""/** @typedef {Object} T
             * @param {Date} a */
        /**
         * See {@link g}, or write to a@param.org.
         * @arg {{x: number,
         *   y: number}} [a={}] - first
         * @param {number} a.x
         * @param b {string} second
         * @param {Set} options
         * @return {boolean}
         */
        // eslint-disable-next-line
        export const f = (a, b, {c}, /** @type {RegExp} */ d) => a;""",
        "javascript",
    )
    assert list(signature_types(document, Slots(document)).values()) == [
        *("{x: number, y: number}", "string", "Set", "RegExp", "boolean")
    ]


def test_a_type_travels_along_edges(models):
    model = models.get(TypeModel.load, "javascript")

    def chance_of_number(argument):
        slots = slots_of(
            f"function f(zq) {{ return g(zq) }} function g(zk) {{ zj(zk) }} f({argument})"
        )
        inner = list(slots.parameters.values())[1]
        return model.marginals(encode(slots.graph))[inner, LABELS.index("number")]

    assert chance_of_number("12") > 2 * chance_of_number("'text'")


def test_marginals_are_exact_on_a_tree(models):
    model = models.get(TypeModel.load, "javascript")
    graph = SlotGraph(TYPE_LABELS)
    first, second, third = (graph.add(kind) for kind in ("parameter", "local", "result"))
    graph.features[first].add("name =count")
    graph.relate(second, "holds", first)
    graph.relate(third, "may hold", second)
    encoded = encode(graph)
    unary, tables = model.marginals(encoded, rounds=0), np.exp(model.arrays["pairwise"])
    joint = np.zeros((len(LABELS),) * 3)
    for labels in itertools.product(range(len(LABELS)), repeat=3):
        pairs = [tables[table, labels[a], labels[b]] for a, b, table in encoded.edges]
        joint[labels] = np.prod([*unary[range(3), labels], *pairs])
    exact = [joint.sum(axes) / joint.sum() for axes in ((1, 2), (0, 2), (0, 1))]
    assert model.marginals(encoded) == pytest.approx(np.array(exact), abs=1e-5)


def test_a_model_trained_on_other_projects_learns_their_types(run, tmp_path):
    require_module("torch")
    for project, (one, other) in itertools.product("abcd", [("zork", "quux"), ("quux", "zork")]):
        types = {"zork": "Date", "quux": "RegExp"}
        (tmp_path / "corpus" / project).mkdir(parents=True, exist_ok=True)
        functions = [
            f"/** @param {{{types[one]}}} {one}\n@param {{{types[other]}}} {other} */\n"
            f"function {project}{one}{letter}({one}, {other}) {{ use({one}, {other}); }}\n"
            for letter in "wxyz"
        ]
        (tmp_path / "corpus" / project / f"{one}.js").write_text("".join(functions))
    options = ("corpus", "--only", "types", "--jobs", "1")
    assert run("train", *options, "-o", "own")[0] == 0
    assert (
        b'"JSDoc: precision": 1.0'
        in run("evaluate", *options, "--models", "own", "--format=json")[1]
    )
    (tmp_path / ".naturalize.yaml").write_text("models: own\n")
    (tmp_path / "a.js").write_text("function f(quux, zork) { use(quux, zork); }\n")
    assert b"{RegExp} quux\n * @param {Date} zork" in run("annotate", "a.js")[1]
