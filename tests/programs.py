"""Seeded programs that declare a handful of names in every way, so that they hide one another."""

from contextlib import contextmanager
from random import Random

NAMES = ("a", "b", "c", "d", "e", "f", "g")


class _Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        self.count = 0
        self.depth = 0

    def number(self):
        self.count += 1
        return self.count

    def statements(self, simple, nested):
        self.depth += 1
        choices = simple + nested if self.depth < 4 else simple
        made = [self.random.choice(choices)() for _ in range(self.random.randint(2, 4))]
        self.depth -= 1
        return "\n".join(made)


class JavaScript(_Generator):
    """A function body that logs its variables, each of which holds a number of its own.

    ``level`` is ``classic`` (ES2017), ``modern``, ``sloppy`` (also ``with``, ``eval`` and
    functions in blocks) or ``typescript``. A few sloppy programs are invalid.
    """

    def __init__(self, seed, level):
        super().__init__(seed)
        self.level = level
        self.taken = [set()]
        self.type = ": number" if level == "typescript" else ""

    def program(self):
        return f"(function () {{\n{self.body()}\n}})();\n".encode()

    def name(self):
        return self.random.choice(NAMES)

    def new(self):
        free = [name for name in NAMES if name not in self.taken[-1]] or [f"n{self.number()}"]
        name = self.random.choice(free)
        self.taken[-1].add(name)
        return name

    @contextmanager
    def scope(self):
        self.taken.append(set())
        yield
        self.taken.pop()

    def body(self):
        simple = [self.log, self.log, self.declaration, self.declaration, self.assignment]
        nested = [self.block, self.function, self.loop, self.catch, self.class_, self.switch]
        nested += [self.sloppy, self.sloppy] if self.level == "sloppy" else []
        return f"{self.statements(simple, nested)}\n{self.log()}"

    def log(self):
        name = self.name()
        value = self.random.choice([name, name, f"{{{name}}}", f"`${{{name}}}`.length > 0"])
        return f"try {{ log({value}); }} catch (error) {{ log('unset'); }}"

    def assignment(self):
        name, value = self.name(), self.number()
        target = self.random.choice([f"{name} = {value}", f"({{{name} = {value}}} = {{}})"])
        return f"try {{ {name}; {target}; }} catch (error) {{}}"

    def declaration(self):
        keyword = self.random.choice(["let", "const", "var"])
        name, value = self.new(), self.number()
        if keyword == "var" and any(name in names for names in self.taken[:-1]):
            keyword = "let"
        for names in self.taken if keyword == "var" else ():
            names.add(name)
        forms = [
            f"{name}{self.type} = {value}",
            f"{{{name}}} = {{{name}: {value}}}",
            f"{{{self.name()}: {name} = {value}}} = {{}}",
            f"[{name} = {value}] = []",
            f"{name} = () => {value}",
        ]
        return f"{keyword} {self.random.choice(forms)};"

    def block(self):
        with self.scope():
            return f"{self.name()}{self.number()}: {{\n{self.body()}\n}}"

    def callable(self):
        with self.scope():
            parameters = f"({self.new()}{self.type}, {self.new()} = [() => {self.name()}])"
            return parameters, f"{{\n{self.body()}\n}}"

    def function(self):
        parameters, body = self.callable()
        head = self.random.choice([f"function {self.name()}{parameters}", f"{parameters} =>"])
        return f"({head} {body})({self.number()});"

    def loop(self):
        with self.scope():
            head = f"for (const {self.new()} of [{self.number()}])"
            return f"{head} {{\n{self.body()}\n}}"

    def catch(self):
        with self.scope():
            return f"try {{ throw {self.number()}; }} catch ({self.new()}) {{\n{self.body()}\n}}"

    def switch(self):
        with self.scope():
            return f"switch (0) {{ default:\n{self.body()}\n}}"

    def class_(self):
        # TypeScript forbids a field to use a name that the constructor declares.
        outer = f"n{self.number()}"
        field = f"{self.name()} = [() => {outer}];" if self.level != "classic" else ""
        parameters, body = self.callable()
        return f"const {outer} = 0;\nnew (class {{ {field} constructor{parameters} {body} }})(1);"

    def sloppy(self):
        name, value = self.name(), self.number()
        return self.random.choice(
            [
                f"with ({{{name}: {value}}}) {{ {self.log()} {self.log()} }}",
                f"try {{ log(eval('{name}')); }} catch (error) {{}}",
                f"{{ function {name}() {{}} }}",
                f"{{ function {name}() {{}} }}",
                f"try {{ throw 0; }} catch ({name}) {{ var {name} = {value}; }}",
            ]
        )


class Java(_Generator):
    """A class that compiles. Every name is also a field, so that any use of it is legal."""

    def __init__(self, seed, modern):
        super().__init__(seed)
        self.name_ = f"P{seed}"
        self.modern = modern
        self.locals = []

    def program(self):
        fields = ", ".join(f"{name} = {self.number()}" for name in NAMES)
        base = f"static class Base {{ Integer {self.name()}; private Integer hidden; }}"
        base = base if self.modern else ""
        methods = "\n".join(self.method(f"m{number}") for number in range(2))
        members = f"Integer {fields};\nObject o;\n{base}\nstatic void log(Object x) {{}}\n{methods}"
        return f"import java.util.*;\nclass {self.name_} {{\n{members}\n}}\n".encode()

    def name(self):
        return self.random.choice(NAMES)

    def new(self):
        free = [name for name in NAMES if name not in self.locals] or [f"n{self.number()}"]
        self.locals.append(self.random.choice(free))
        return self.locals[-1]

    @contextmanager
    def scope(self, method=False):
        outer = self.locals
        self.locals = [] if method else list(outer)
        yield
        self.locals = outer

    def method(self, name):
        with self.scope(method=True):
            return f"void {name}(Integer {self.new()}) {{\n{self.body()}\n}}"

    def body(self):
        simple = [self.log, self.log, self.declaration] + [self.guard] * self.modern
        nested = [self.loop, self.lambda_, self.anonymous, self.try_] + [self.test] * self.modern
        with self.scope():
            return f"{self.statements(simple, nested)}\n{self.log()}"

    def log(self):
        return f"log({self.name()});"

    def declaration(self):
        return f"Integer {self.new()} = {self.number()};"

    def guard(self):
        return f"if (!(o instanceof Integer {self.new()})) return;"

    def test(self):
        with self.scope():
            head = f"if (o instanceof Integer {self.new()} && {self.name()} != null)"
            consequence = self.body()
        return f"{head} {{\n{consequence}\n}} else {self.log()}"

    def loop(self):
        values = f"new Object[] {{{self.name()}}}"
        with self.scope():
            return f"for (Object {self.new()} : {values}) {{\n{self.body()}\n}}"

    def lambda_(self):
        with self.scope():
            return f"new ArrayList<Integer>().forEach({self.new()} -> {{\n{self.body()}\n}});"

    def anonymous(self):
        bases = ["Object", "ArrayList<Object>", "java.awt.Point"] + ["Base"] * self.modern
        field = self.random.choice(["", f"Integer {self.name()};"])
        return f"log(new {self.random.choice(bases)}() {{ {field}\n{self.method('run')} }});"

    def try_(self):
        with self.scope():
            attempt = f"try (Scanner {self.new()} = null) {{\n{self.body()}\n}}"
        with self.scope():
            return f"{attempt} catch (Error {self.new()}) {{\n{self.body()}\n}}"
