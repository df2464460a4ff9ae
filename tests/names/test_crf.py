"""Inference against worked examples, and against brute force."""

from itertools import combinations, product
from math import exp, inf

import numpy as np
import pytest

from naturalize.scoring.crf.field import Field
from naturalize.scoring.crf.inference import best_assignment, joint_table, marginals, sum_product
from naturalize.scoring.crf.search import search

BITS = ["0", "1"]


def binary_field(count, unary, pairwise):
    field = Field([BITS] * count, [np.log(unary.get(node, [1, 1])) for node in range(count)])
    for (first, second), table in pairwise.items():
        field.relate(first, second, np.log(table))
    return field


def random_field(seed, count=5, edges=6, constrained=True):
    random = np.random.default_rng(seed)
    labels = [[str(n) for n in random.choice(6, 4, replace=False)] for _ in range(count)]
    distinct = [[0, 1, 2], [2, 3]] if constrained else []
    field = Field(labels, [random.normal(0, 2, 4) for _ in labels], distinct=distinct)
    pairs = list(combinations(range(count), 2))
    for place in random.choice(len(pairs), edges, replace=False):
        field.relate(*pairs[place], random.normal(0, 1, (4, 4)))
    return field


def score_of(field, assignment):
    for group in field.distinct:
        if len({field.labels[node][assignment[node]] for node in group}) < len(group):
            return -inf
    unary = sum(scores[at] for scores, at in zip(field.unary, assignment, strict=True))
    pairs = field.pairwise.items()
    return unary + sum(table[assignment[one], assignment[other]] for (one, other), table in pairs)


def brute_force(field):
    return {
        a: score_of(field, a) for a in product(*(range(len(labels)) for labels in field.labels))
    }


def brute_marginals(field):
    totals = [np.zeros(len(labels)) for labels in field.labels]
    for assignment, score in brute_force(field).items():
        for node, at in enumerate(assignment):
            totals[node][at] += exp(score)
    return [total / total.sum() for total in totals]


def test_a_ring_of_four():
    agree, differ = [[100, 1], [1, 100]], [[1, 100], [100, 1]]
    ring = {(0, 1): [[30, 5], [1, 10]], (1, 2): agree, (2, 3): differ, (3, 0): agree}
    field = binary_field(4, {}, ring)
    assert np.exp(joint_table(field)).sum() == pytest.approx(7_201_840)
    assert marginals(field)[1][1] == pytest.approx(0.7361, abs=1e-4)
    assert best_assignment(field) == [0, 1, 1, 0]


def test_the_best_labelling_is_not_each_nodes_best_label():
    field = binary_field(2, {}, {(0, 1): [[0.2, 0.3], [0.15, 0.35]]})
    assert best_assignment(field) == search(field) == [1, 1]
    assert marginals(field)[0] == pytest.approx([0.5, 0.5])


def test_sum_product_on_a_tree_with_evidence():
    # Three observed leaves fold into the unary potentials of the two hidden nodes.
    unary = {0: [0.99 * 0.01, 0.01 * 0.9], 1: [0.3 * 0.8, 0.6 * 0.3]}
    field = binary_field(2, unary, {(0, 1): [[0.5, 0.5], [0.1, 0.9]]})
    chances = np.exp(joint_table(field))
    assert chances[0].sum() == pytest.approx(0.002079)
    assert chances.sum() == pytest.approx(0.003753)
    assert sum_product(field)[0][0] == pytest.approx(0.5540, abs=1e-4)


def test_chunk_data_gets_len_although_length_wins_its_own_edge():
    labels = [["i", "j"], ["step"], ["len", "length"]]
    field = Field(labels, [np.zeros(2), np.zeros(1), np.array([0.3, 0.5])])
    field.relate(0, 1, np.array([[0.5], [0.4]]))
    field.relate(0, 2, np.array([[0.6, 0.3], [0, 0]]))
    assert best_assignment(field) == search(field) == [0, 0, 0]
    assert score_of(field, [0, 0, 0]) == pytest.approx(1.4)


@pytest.mark.parametrize("seed", range(20))
def test_exact_inference_equals_brute_force(seed):
    field = random_field(seed)
    assert score_of(field, best_assignment(field)) == pytest.approx(
        max(brute_force(field).values())
    )
    for found, wanted in zip(marginals(field), brute_marginals(field), strict=True):
        assert found == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(10))
def test_sum_product_is_exact_on_trees(seed):
    field, random = random_field(seed, edges=0, constrained=False), np.random.default_rng(seed)
    for node in range(1, 5):
        field.relate(int(random.integers(node)), node, random.normal(0, 2, (4, 4)))
    for found, wanted in zip(sum_product(field), brute_marginals(field), strict=True):
        assert found == pytest.approx(wanted)


def test_local_search_is_legal_and_nearly_always_finds_the_best():
    gaps = []
    for field in map(random_field, range(60)):
        score = score_of(field, search(field))
        assert score > -inf
        gaps.append(max(brute_force(field).values()) - score)
    assert sum(gap < 1e-6 for gap in gaps) >= 50
    assert np.mean(gaps) < 0.15


def test_a_clash_goes_to_the_node_that_loses_most():
    unary = [np.array([0.0, -0.1]), np.array([-0.2, -5.0])]
    field = Field([["item", "entry"], ["item", "value"]], unary, distinct=[[0, 1]])
    assert search(field) == best_assignment(field) == [1, 0]


def test_a_large_field_is_searched_within_its_constraints():
    random = np.random.default_rng(0)
    labels = [[str(n) for n in range(40)]] * 30
    field = Field(labels, [random.normal(size=40) for _ in labels], distinct=[list(range(30))])
    assert len(set(best_assignment(field))) == 30
    assert all(each.sum() == pytest.approx(1) for each in marginals(field))
