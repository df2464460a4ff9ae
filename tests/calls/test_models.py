from collections import Counter
from math import log

import pytest

from naturalize.scoring.calls.ngram import END, START, WittenBell, trigrams
from naturalize.scoring.calls.protocols import Support
from naturalize.scoring.calls.records import Records, pack_records
from naturalize.scoring.calls.search import Gap, Option, Thread, fill
from naturalize.scoring.calls.sentences import RESERVED, Sentences
from tests.oracles import require_module

SENTENCES = [("open", "read", "close")] * 3 + [("open", "close"), ("open", "read", "read", "close")]


def witten_bell():
    return WittenBell(Counter(t for sentence in SENTENCES for t in trigrams(sentence)))


def test_witten_bell_by_hand():
    # 20 words of 4 kinds, 5 of them `close`. After `read`: 4 `close`, 1 `read`.
    unigram = (5 + 4 * (1 / 5)) / (20 + 4)
    bigram = (4 + 2 * unigram) / (5 + 2)
    trigram = (3 + 2 * bigram) / (4 + 2)
    model = witten_bell()
    assert model.probability("open", "read", "close") == pytest.approx(trigram)
    assert model.probability("never", "read", "close") == pytest.approx(bigram)
    assert model.probability("never", "never", "close") == pytest.approx(unigram)


@pytest.mark.parametrize(
    "context", [(START, START), ("open", "read"), ("close", "open"), ("x", "y")]
)
def test_witten_bell_sums_to_one(context):
    words = ("open", "read", "close", END, "any other word")
    assert sum(witten_bell().probability(*context, word) for word in words) == pytest.approx(1)


def test_the_network_remembers_further_than_a_trigram_and_runs_alike_in_numpy():
    torch = require_module("torch")
    from naturalize.scoring.calls.rnn import Recurrent
    from naturalize.training.calls.language import Text
    from naturalize.training.calls.network import fit

    locked, opened = ("lock", "a", "a", "a", "unlock"), ("open", "a", "a", "a", "close")
    words = [*RESERVED, "lock", "unlock", "open", "close", "a"]
    other = Text([*RESERVED, "b"], 0, Counter({("b",): 5}))
    text = Text(words, len(other.words), Counter({locked: 10, opened: 10}))
    network = fit({"other": other, "type": text}, seed=0)
    sentences = Sentences(text.record(), Recurrent(network.export()))
    (ours,) = sentences.by_network([locked])
    positions = torch.tensor([[words.index(word) for word in (START, *locked, END)]])
    scores = network(torch.tensor([len(words)]), torch.tensor([text.row]), positions)
    theirs = scores.softmax(2)[0].gather(1, positions[0, 1:, None])
    assert ours == pytest.approx(theirs.flatten().tolist(), abs=0.01)
    assert ours[4] > 0.9 > 0.5 > sentences.by_trigram(locked)[4]


def test_records_are_found_by_key():
    records = {f"type{n}": [n, "é"] for n in range(300)}
    stored = Records("types", pack_records("types", records))
    assert dict(stored) == records
    assert stored.get("absent") is None


def test_reliability_needs_several_projects_and_uses():
    assert Support(200, 200, 9, 1).reliability > 0.99
    assert Support(200, 200, 1, 1).reliability < 0.75
    assert Support(2, 2, 9, 1).reliability < 0.8
    assert Support(120, 200, 9, 0.6).reliability < 0.6


SLIDE_64 = {
    "getDefault@result divideMessage sendMultipartTextMessage": 0.0033,
    "getDefault@result divideMessage sendTextMessage": 0.0016,
    "getDefault@result sendTextMessage": 0.0073,
    "getDefault@result sendMultipartTextMessage": 0.0010,
    "divideMessage@result sendMultipartTextMessage@3": 0.0821,
    "length length": 0.0132,
    "length split": 0.0080,
    "length sendTextMessage@3": 0.0017,
}


def by_table(table):
    return lambda sentences: [log(table.get(" ".join(s), 1e-9)) for s in sentences]


def best(options, threads):
    return [[option.call for option in ranking[0][0]] for ranking in fill(options, threads)]


def test_the_lectures_sms_example_with_its_table():
    score = by_table(SLIDE_64)
    sends = [Option((n, f"{n}@3"), 0, n) for n in ("sendTextMessage", "sendMultipartTextMessage")]
    on_message = [Option((f"{n}@1", n), 0, n) for n in ("length", "split")]
    manager = [("getDefault@result", "divideMessage", Gap(0, 0)), ("getDefault@result", Gap(1, 0))]
    parts, message = [("divideMessage@result", Gap(0, 1))], [("length", Gap(1, 1))]
    threads = [Thread(paths, score) for paths in (manager, parts, message)]
    options = [sends, sends + on_message]
    assert best(options, threads) == [["sendMultipartTextMessage"], ["sendTextMessage"]]
    assert best(options, threads[2:])[1] == ["length"]


def test_holes_are_filled_jointly_and_may_take_several_calls():
    options = [[Option((name,), 0, name) for name in "abc"]] * 2
    table = {"a": 0.5, "b": 0.3, "a c": 0.001, "b c": 0.2}
    assert best(options, [Thread([(Gap(0, 0), Gap(1, 0))], by_table(table))]) == [["b"], ["c"]]
    table = {"a end": 0.0001, "a b end": 0.5}
    assert best(options[:1], [Thread([(Gap(0, 0), "end")], by_table(table))]) == [["a", "b"]]
