"""Random functions on one object, as source in either language and as something to run."""

_CONDITION = "c()"


class Leave(Exception):
    """A jump on its way out."""


def generate(chance, depth=3, in_loop=False):
    simple = ["call"] * 4 + ["alias", "return"] + ["break", "continue"] * in_loop
    kinds = simple + ["if", "if", "while", "do", "finally", "switch"] * (depth > 0)
    block = []
    for _ in range(chance.randint(1, 3)):
        kind = chance.choice(kinds)
        if kind in ("call", "alias"):
            block.append((kind, chance.choice("abdefg")))
        elif kind in simple:
            return [*block, (kind,)]
        else:
            inside = in_loop or kind in ("while", "do")
            block.append((kind, *(generate(chance, depth - 1, inside) for _ in range(2))))
    return block


def render(block):
    return " ".join(map(_statement, block))


def _statement(statement):
    kind, *parts = statement
    if kind == "call":
        return f"x.{parts[0]}(c(), 1);"
    if kind == "alias":
        return f"y = x; y.{parts[0]}(); y = null;"
    if not parts:
        return f"{kind};"
    first, second = map(render, parts)
    return {
        "if": f"if ({_CONDITION}) {{ {first} }} else {{ {second} }}",
        "while": f"while ({_CONDITION}) {{ {first} }}",
        "do": f"do {{ {first} }} while ({_CONDITION});",
        "finally": f"try {{ {first} }} finally {{ {second} }}",
        "switch": f"switch (n) {{ case 1: {{ {first} }} case 2: {{ {second} }} }}",
    }[kind]


def trace(block, chance):
    """The methods called on the object in one run, where every condition is a coin toss."""
    calls = []
    _until(("return",), lambda: _run(block, chance, calls))
    return calls


def _until(keywords, action):
    try:
        action()
    except Leave as leave:
        if leave.args[0] not in keywords:
            raise


def _run(block, chance, calls):
    for kind, *parts in block:
        if kind in ("call", "alias"):
            calls.append(parts[0])
        elif not parts:
            raise Leave(kind)
        elif kind == "if":
            _run(chance.choice(parts), chance, calls)
        elif kind == "finally":
            try:
                _run(parts[0], chance, calls)
            finally:
                _run(parts[1], chance, calls)
        elif kind == "switch":
            cases = [s for case in parts[chance.randrange(3) :] for s in case]
            _until(("break",), lambda cases=cases: _run(cases, chance, calls))
        else:
            _until(("break",), lambda k=kind, body=parts[0]: _loop(k, body, chance, calls))


def _loop(kind, body, chance, calls):
    again = kind == "do" or chance.random() < 0.5
    while again:
        _until(("continue",), lambda: _run(body, chance, calls))
        again = chance.random() < 0.5
