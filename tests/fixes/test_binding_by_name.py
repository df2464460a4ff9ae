"""Frameworks that read a variable's name. Each refusal has a look-alike that is harmless."""

import pytest

from tests.fixes.cases import refusal, renamed

ADVICE = 'class A { @After("sent(t)") void f(T t) {} }'
JAVA_REFUSED = [
    "import org.aspectj.lang.annotation.After;" + ADVICE,
    "import org.aspectj.lang.annotation.*;" + ADVICE,
    "import org.junit.*; import org.aspectj.lang.annotation.After;" + ADVICE,
    "class A { @org.aspectj.lang.annotation.After(POINTCUT) void f(T t) {} }",
    "import com.acme.Subscribe; class A { @Subscribe void f(T t) {} }",
    'import com.acme.Param; class A { void f(@Param("int") T t) {} }',
    '@PreAuthorize("#t.owner == principal") class A { void f(T t) {} }',
    '@Audited(fields = "t") class A { class B { void f(T t) {} } }',
    '@Cacheable(key = A.KEY) class A { static final String KEY = "#t"; void f(T t) {} }',
    'class A { void f(@Before(other = "t") T u, T t) {} }',
    'import java.lang.reflect.Parameter; class A { void f(T t) { find("t"); } }',
]
JAVA_ACCEPTED = [
    "import org.junit.After; class A { @After void f(T t) {} }",
    "import org.junit.jupiter.api.*; class A { @BeforeEach void f(T t) {} }",
    "import androidx.annotation.StringRes; class A { void f(@StringRes int t) {} }",
    '@Cacheable(key = "#other") class A { void f(T t) {} }',
    '@Cacheable(key = "#t") class A { void f() { T t; } }',
    'class A { @Doc("t") int n; void f(T t) { requireNonNull(t, "t"); } }',
]
SCRIPTS_REFUSED = [
    "dialog.show({ controller: function (t) {} });",
    "dialog.show({ controller(t) {} });",
    "function Edit(t) {} dialog.show({ controller: Edit });",
    "routes.when('/', { resolve: { user: (t) => t.load() } });",
    "routes.when('/', { resolve: { user(t) {} } });",
    "function Mail() { this.$get = function (t) {}; }",
    "app.run(function (t) {});",
    "app.filter('short', function (t) {});",
    "function Main($http) {} function Helper(t) {}",
    "function handle(t) {} names(handle.toString());",
    "function Service(t) {} createContainer({ injectionMode: InjectionMode.CLASSIC });",
    "var t = 1; if (this.module) module.exports = t;",
    "var t = 1; window.module && (module.exports = t);",
    "var t = 1; function load() { return require('a'); }",
    "var t = document.title; module.exports = t;",
]
SCRIPTS_ACCEPTED = [
    "dialog.show({ controller: ['mail', function (t) {}] });",
    "dialog.show({ onClose: function (t) {} });",
    "db.run('DELETE FROM a', function (t) {});",
    "function Main($scope) { rows.filter(function (t) {}); }",
    "var t = 1; module.exports = t;",
    "var t = require('a'); window.a = t;",
]


@pytest.mark.parametrize("source", JAVA_REFUSED)
def test_refused_in_java(source):
    assert any(word in refusal(source, "java", "t", "topic") for word in ("bind it", "by name"))


@pytest.mark.parametrize("source", JAVA_ACCEPTED)
def test_accepted_in_java(source):
    assert b" topic" in renamed(source.encode(), "java", "t", "topic")


@pytest.mark.parametrize("source", SCRIPTS_REFUSED)
def test_refused_in_a_script(source):
    reason = refusal(source, "javascript", "t", "topic")
    assert any(word in reason for word in ("inject", "source", "top of a script"))


@pytest.mark.parametrize("source", SCRIPTS_ACCEPTED)
def test_accepted_in_a_script(source):
    assert b"topic" in renamed(source.encode(), "javascript", "t", "topic")


@pytest.mark.parametrize("dialect", ["javascript", "typescript"])
@pytest.mark.parametrize(
    "source",
    ["export class A { @Cache('#t') f(t) {} }", "@Lock({ key: `t` }) export class A { f(t) {} }"],
)
def test_a_decorator_that_spells_a_parameter(source, dialect):
    assert "decorator" in refusal(source, dialect, "t", "topic")


def test_a_decorated_parameter_is_passed_by_position():
    source = b"export class A { @Get(':t') f(@Param('t') t: T) {} }"
    assert b"topic: T" in renamed(source, "typescript", "t", "topic")
