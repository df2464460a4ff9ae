"""Call extraction against javalang and esprima, and histories against real runs."""

import random
from collections import Counter

import pytest

from naturalize.languages import parse
from naturalize.languages.calls.units import Functions
from naturalize.semantic import flow as f
from naturalize.semantic.history import reachable
from naturalize.tools.complete.completion import complete
from tests.calls import programs
from tests.calls.checking import findings, model
from tests.calls.test_histories import histories
from tests.oracles import require_module

JAVA = """
import java.io.*;
class Sample {
    static { Registry.add("sample", 1); }
    Sample(File file) { this.reader = open(file.getPath()); }
    String first(File file, List<String> into) throws IOException {
        try (BufferedReader reader = new BufferedReader(new FileReader(file))) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                if (!line.trim().isEmpty() && into.add(line)) continue;
                into.forEach(each -> System.out.println(each.length()));
            }
        } catch (IOException error) {
            throw new UncheckedIOException("in " + file.getName(), error);
        } finally {
            synchronized (lock()) { counts[index()] += size(); }
        }
        assert valid() : reason();
        for (int n : new int[] {one(), two()}) switch (kind(n)) { case 1: ((Task) task()).run(); }
        new Thread(new Runnable() { public void run() { work(Sample.this.name()); } }).start();
        return into.isEmpty() ? fallback() : into.get(0);
    }
}
"""

JAVASCRIPT = """
const limit = Number.parseInt(process.argv.pop(), 10);
async function load(url, into) {
  const { body, headers = defaults() } = await fetch(url, { signal: signal() });
  for (const line of body.split('\\n').map((each) => each.trim())) {
    if (!line || into.has(line)) continue;
    into[key(line)] = `${headers.get('a')}: ${format(...parts(line))}`;
  }
  try { switch (kind()) { case other(): new Date(now()).getTime(); } }
  catch (error) { throw new Error(describe(error)); }
  finally { done(); }
  total += count();
  return typeof size() === 'number' ? [first(), last()] : void skip();
}
class Sample { close() { do { this.socket.end(); } while (this.open()); } }
"""


def wrapped(body, dialect):
    if dialect == "java":
        return f"class A {{ void f() {{ X x = new X(); X y; {body} }} }}"
    return f"function f() {{ const x = new X(); let y; {body} }}"


def samples(dialect):
    yield JAVA if dialect == "java" else JAVASCRIPT
    for seed in range(25):
        yield wrapped(programs.render(programs.generate(random.Random(seed))), dialect)


def extracted(source, dialect):
    """Each call once, though a `finally` block is lowered for every way out."""
    ops = (op for flow in Functions(parse(source.encode(), dialect)) for op in flow.ops)
    calls = {op.start: op for op in ops if op.kind == f.CALL and not op.flags & f.IMPLICIT}
    return Counter((op.name, len(op.inputs) - 1) for op in calls.values())


def test_java_calls_are_those_that_javalang_finds():
    javalang = require_module("javalang")

    def nodes(value):
        # javalang's own walk passes over what follows a parenthesis, as in `(a).b()`.
        if isinstance(value, javalang.ast.Node):
            yield value
            yield from nodes(list(vars(value).values()))
        elif isinstance(value, list):
            for item in value:
                yield from nodes(item)

    kinds = (javalang.tree.MethodInvocation, javalang.tree.ClassCreator)
    for source in samples("java"):
        calls = [node for node in nodes(javalang.parse.parse(source)) if isinstance(node, kinds)]
        expected = Counter((getattr(call, "member", "new"), len(call.arguments)) for call in calls)
        assert extracted(source, "java") == expected, source


def test_javascript_calls_are_those_that_esprima_finds():
    esprima = require_module("esprima")

    def described(call):
        callee = call.callee
        name = callee.property.name if callee.type == "MemberExpression" else callee.name
        return "new" if call.type == "NewExpression" else name, len(call.arguments)

    for source in samples("javascript"):
        nodes = []
        esprima.parseScript(source, delegate=lambda node, _, into=nodes: into.append(node))
        calls = [node for node in nodes if node.type in ("CallExpression", "NewExpression")]
        assert extracted(source, "javascript") == Counter(map(described, calls)), source


def accepts(history, calls):
    """Whether some path of the history makes exactly these calls, and then ends."""

    def coasting(steps):
        after = [following for step in steps for following in step.successors]
        return [*steps, *reachable(after, lambda step: bool(step.events))]

    steps = coasting([history.first])
    for name in calls:
        following = {after for step in steps for after in step.successors}
        steps = coasting([s for s in following if s.events and s.events[0].name == name])
    return any(step.ends for step in steps)


@pytest.mark.parametrize("dialect", ["java", "javascript"])
def test_every_run_of_a_random_function_is_a_path_of_its_history(dialect):
    for seed in range(200):
        chance = random.Random(seed)
        block = programs.generate(chance)
        source = wrapped(programs.render(block), dialect)
        history = next(h for h in histories(source, dialect) if h.name == "x")
        for _ in range(10):
            calls = programs.trace(block, chance)
            assert accepts(history, calls), (source, calls)
            assert not accepts(history, [*calls, "never"])


@pytest.mark.parametrize("dialect", ["java", "javascript", "typescript"])
def test_mangled_code_gives_findings_within_the_file_and_no_crash(dialect):
    hole = "/*? into */ " + ("assert" if dialect == "java" else "total")
    original = (JAVA if dialect == "java" else JAVASCRIPT).replace(hole.split()[-1], hole)
    pieces = original.replace("(", " ( ").replace(")", " ) ").replace(".", " . ").split(" ")
    for seed in range(150):
        chance, mangled = random.Random(seed), list(pieces)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(mangled))
            mangled[at : at + chance.randint(0, 4)] = chance.sample(pieces, chance.randint(0, 2))
        source = " ".join(mangled)
        document = parse(source.encode(), dialect)
        assert all(flow.ops for flow in Functions(document))
        assert all(0 <= x.start < x.end <= len(source) for x in findings(source, dialect))
        if seed % 10 == 0:
            assert len(complete(document, model(document.language))) <= source.count("/*?")
