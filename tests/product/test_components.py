# ruff: noqa: E501 (a case reads best on one line)
import pytest

from naturalize.errors import SourceError
from naturalize.languages import parse
from tests.fixes.cases import refusal, renamed, sides

T = "«t→topic»"
BODY = (
    "async function load() {\n  const repsonse = await fetch(url);\n  return repsonse.json();\n}\n"
)
PAGE = f'\ufeff<template>\n\t<p title="é">{{{{ a < b }}}}</p>\n</template>\n<script setup>\n{BODY}</script>\n<style>p {{ top: 0 }}</style>'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ["A.vue", "A.svelte"])
def test_found_in_place_and_fixed_alone(folder, name, newline):
    source = PAGE.replace("\n", newline)
    folder.write({name: source})
    (found,) = folder.report("scan")["findings"]
    assert (found["path"], found["line"], found["column"]) == (name, 6, 9)
    folder.run("scan", "--fix")
    assert folder.read(name) == source.replace("repsonse", "response")


def test_the_hook_reads_a_staged_component(repo):
    repo.stage({"A.vue": PAGE})
    assert repo.found("scan", "--staged") == ["A.vue repsonse"]
    assert "A.vue:6:9" in repo.run("hook", "A.vue").text


@pytest.mark.parametrize("command", ["deminify", "annotate"])
def test_commands_that_rewrite_whole_files_refuse(folder, command):
    folder.write({"A.vue": PAGE})
    result = folder.run(command, "A.vue")
    assert result.status == 2
    assert "cannot rewrite a Vue or Svelte component" in result.err


@pytest.mark.parametrize(
    ("dialect", "case"),
    [
        ("vue", f"<script setup>const {T} = 1; g({T})</script><template>{{{{ u }}}}</template>"),
        ("vue", f"<template>{{{{ t }}}}</template><script>export default {{ setup() {{ const {T} = 1; return {{ «t→t: topic» }} }} }}</script>"),
        ("vue", f'<script lang="ts">let {T}: A // why</script><script setup lang=ts generic="B extends C<D>">({T} as B).a()</script>'),
        ("vue", f"<script lang='tsx'>const f = ({T}: A) => <p>a & {{{T}}}</p></script>"),
        ("vue", f'<script lang="jsx">const f = ({T}) => <p class="a">{{{T}}}</p></script>'),
        ("vue", f"<docs><script>!</script></docs><!-- <script>!</script> --><template><template><textarea /><Title>a</Title></template><script>!</script></template><script>let {T}</script>"),
        ("vue", f'<script src="a.js" /><script setup>let {T} = "<!-- <b>"</script>'),
        ("svelte", f'<script context="module">let {T}</script>\n<script lang="ts" generics="A extends B<{{ c: D }}>">$: g({T} as A)</script>'),
        ("svelte", f"{{#if a<b}}<br>{{/if}}<svelte:head><script>!</script></svelte:head>{{@html `<script>${{a}}</script>`}}<script>let {T}</script>"),
        ("svelte", f'<script type="application/ld+json">{{"a": 1, "b": 2}}</script><script>let {{ «t→t: topic» }} = $props(); g({T})</script>'),
    ],
)  # fmt: skip
def test_renamed(dialect, case):
    before, after = sides(case)
    assert renamed(before, dialect, "t", "topic") == after


@pytest.mark.parametrize(
    ("dialect", "script", "markup"),
    [
        ("vue", "", "<template>{{ userCard }}</template>"),
        ("vue", "", "<template>{{ 1-userCard }}</template>"),
        ("vue", "", '<template><a ref="userCard" /></template>'),
        ("vue", "", "<template><a :user-card /></template>"),
        ("vue", "", '<template lang="pug">user-card</template>'),
        ("vue", "", "<template>{{ badge }}</template>"),
        ("vue", "", "<style>a { top: v-bind(userCard) }</style>"),
        ("vue", "", '<template src="./a.html" />'),
        ("svelte", "", "<a {userCard} />"),
        ("svelte", "", "<a class:userCard />"),
        ("svelte", "", "{$userCard}"),
        ("svelte", "function f() { return $userCard }", ""),
        ("svelte", "g($badge)", ""),
    ],
)
def test_what_the_markup_may_use_keeps_its_name(dialect, script, markup):
    source = f"<script setup>let userCard = g(); {script}</script>{markup}"
    assert "may use" in refusal(source, dialect, "userCard", "badge")


def test_a_svelte_prop_keeps_its_name():
    assert "exported" in refusal("<script>export let t</script>", "svelte", "t", "topic")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"\n<script>let a", "line 2 is never closed"),
        (b"\r<script>let a", "line 2 is never closed"),
        (b'<script lang="coffee"></script>', "coffee"),
    ],
)
def test_a_script_that_cannot_be_read_is_named(source, reason):
    with pytest.raises(SourceError, match=reason):
        parse(source, "vue")


def test_a_component_needs_no_script(folder):
    folder.write({"A.vue": "<template><p>a</p></template>\n"})
    report = folder.report("scan")
    assert (report["files"], report["problems"]) == (1, [])


def test_a_component_on_standard_input(folder):
    result = folder.run("scan", "--stdin-filename", "A.svelte", "-", stdin=PAGE)
    assert "A.svelte:6:9" in result.text
