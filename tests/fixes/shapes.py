"""Programs that grow in one direction, where a careless pass would take quadratic time."""


def _each(template, count, separator="\n"):
    return separator.join(template.replace("#", str(number)) for number in range(count))


def _function(body):
    return f"function f(a, o) {{\n{body}\n}}"


def _method(body):
    return f"class A {{ void f(int a, Object o) {{\n{body}\n}} }}"


SHAPES = {
    "javascript": {
        "locals": lambda n: _function(_each("let v# = g(a, {v#});", n)),
        "declarators": lambda n: _function(f"var {_each('v# = a', n, ', ')};"),
        "terms": lambda n: _function(f"return {_each('a', n, ' + ')};"),
        "parameters": lambda n: (
            f"/** {_each('@param v#', n)} */ function f({_each('v#', n, ', ')}) {{}}"
        ),
        "properties": lambda n: _function(f"const {{{_each('v#', n, ', ')}}} = o;"),
        "callbacks": lambda n: _function(f"g([{_each('/** @param t */ t => t + a', n, ', ')}]);"),
        "block functions": lambda n: _function(_each("{ let v; function g() {} g(v); }", n)),
        "bundle": lambda n: _function(
            _each("function m#(e,t){var n=t(#),r={e,n};for(let i of r)a.push(i+n)}", n, "")
        ),
    },
    "typescript": {
        "constructor": lambda n: (
            f"class A {{ {_each('f# = g;', n)} constructor({_each('v#: T', n, ', ')}) {{}} }}"
        ),
        "classes": lambda n: _function(_each("class A# { private x; m(t: T) { this.x = t; } }", n)),
    },
    "java": {
        "locals": lambda n: _method(_each("int v# = g(a);", n)),
        "terms": lambda n: _method(f"g({_each('a', n, ' + ')});"),
        "patterns": lambda n: _method(_each("if (!(o instanceof T v#)) return; g(v#);", n)),
        "conjuncts": lambda n: _method(f"if ({_each('o instanceof T v#', n, ' && ')}) g();"),
        "cases": lambda n: _method(
            f"{_each('final int v# = #;', n)} switch (a) {{ {_each('case v#: int w#;', n)} }}"
        ),
        "anonymous classes": lambda n: _method(
            _each("int v# = g(new Runnable() { int b; void run() { g(a, b); } });", n)
        ),
        "subclasses": lambda n: (
            f"class A {{ class B {{ {_each('int f#;', n)} }} "
            f"{_each('class C# extends B { int g(int v) { return v + f#; } }', n)} }}"
        ),
    },
}
