import hashlib
import io
import os
import re
import sys
import tarfile
from collections import Counter
from dataclasses import replace

import pytest

from naturalize.errors import NaturalizeError
from naturalize.training.archives import unpack
from naturalize.training.manifest import Package, read_manifest, write_manifest
from naturalize.training.projects import (
    assign_splits,
    declarations,
    examples,
    find_projects,
    sources,
)
from tests.product.conftest import _isolated, folder  # noqa: F401
from tests.product.project import posix_only

# ruff: noqa: F811

CODE = "function add(first, second) { return first + second; }\n" * 5

# Stands in for npm and apt-get, and complains in their words. A file `offline` cuts it off.
CLIENT = """\
import pathlib, shutil, sys
client = pathlib.Path(sys.argv[0])
shelf, arguments = client.parent.parent / "shelf", sys.argv[1:]
if "indextargets" in arguments:
    print("file:///mirror bookworm")
elif (shelf / "offline").exists():
    sys.exit("E: Failed to fetch a file  Connection timed out")
elif client.name == "npm":
    for pinned in arguments[3:]:
        if not (shelf / pinned).exists():
            sys.exit(f"npm error code ETARGET\\nnpm error notarget No matching version: {pinned}.")
        shutil.copytree(shelf / pinned, ".", dirs_exist_ok=True)
elif "source" in arguments:
    name, _, version = arguments[-1].partition("=")
    offered = list(shelf.glob(f"{name}@{version or '*'}"))
    if not offered:
        sys.exit(f"E: Unable to find a source package for {name}")
    shutil.copytree(offered[0], ".", dirs_exist_ok=True)
"""


def archive(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"


def package(name, checksum="sha256:0", source="npm", **more):
    row = Package("javascript", source, name, "1", checksum, "MIT", "library", "train", 1)
    return replace(row, **more)


class Registry:
    def __init__(self, folder, monkeypatch):
        self.folder, self.manifest = folder, []
        for name in ("npm", "apt-get"):
            folder.write({f"bin/{name}": f"#!{sys.executable} -S\n{CLIENT}"})
            (folder.root / "bin" / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder.root / "bin"), prepend=os.pathsep)
        monkeypatch.setattr("naturalize.cli.corpus.read_manifest", lambda: self.manifest)

    def offer(self, name, version="1", text=CODE, file=None):
        path = self.folder.root / "shelf" / f"{name}@{version}" / (file or f"{name}_1.orig.tar.gz")
        return archive(path, {"main.js": text})

    def pin(self, name, **more):
        self.manifest.append(package(name, self.offer(name, text=CODE + f"// {name}"), **more))

    def rebuild(self, *options):
        return self.folder.run("corpus", "corpus", *options)

    def projects(self, seed=0):
        found = find_projects(self.folder.root / "corpus", "javascript", seed)
        return {project.name: project for project in found}


@pytest.fixture
def registry(folder, monkeypatch):
    return Registry(folder, monkeypatch)


def unpacked(tmp_path, files, **more):
    archive(tmp_path / "package.tgz", files)
    unpack(tmp_path / "package.tgz", package("@team/tool", **more), tmp_path / "corpus")
    (project,) = find_projects(tmp_path / "corpus", "javascript")
    return project


def test_the_manifest_pins_every_package(tmp_path):
    packages = read_manifest()
    assert len({package.folder(tmp_path) for package in packages}) == len(packages) > 1000
    for package in packages:
        assert package.version and package.licence
        assert re.fullmatch(r"sha(1|256|512):[0-9a-f]{40,}", package.checksum)


@pytest.mark.parametrize("column", ["kind", "split"])
def test_a_row_of_an_unknown_kind_or_split_is_refused(tmp_path, column):
    write_manifest(tmp_path / "corpus.tsv", [package("shop", **{column: "tset"})])
    with pytest.raises(NaturalizeError, match=f"gives shop the {column} 'tset'"):
        read_manifest(tmp_path / "corpus.tsv")


@pytest.mark.parametrize("language", ["java", "javascript"])
@pytest.mark.parametrize("split", ["calibrate", "test"])
def test_the_manifest_holds_out_projects_of_every_kind(language, split):
    kinds = Counter(p.kind for p in read_manifest() if (p.language, p.split) == (language, split))
    assert kinds.total() >= 20
    assert kinds["application"] >= 5 and kinds["client"] >= 5


def test_the_first_edition_keeps_the_split_that_its_weights_were_trained_on():
    rows = sorted(f"{p.language} {p.name} {p.split}" for p in read_manifest() if p.edition == 1)
    assert (
        hashlib.sha1("\n".join(rows).encode()).hexdigest()
        == "42e09d18cbbf0f29a21e2778bbed3eac98e8497a"
    )


def test_only_source_files_inside_the_package_are_unpacked(tmp_path):
    names = ["src/a.js", "README.md", "logo.svg", "../../../escaped.js", "web/lib/jquery.js"]
    unpacked(tmp_path, dict.fromkeys(names, CODE), skip="/web/lib/ *.bundle.js")
    found = [path for path in (tmp_path / "corpus").rglob("*") if path.is_file()]
    assert found == [tmp_path / "corpus/javascript/@team+tool/src/a.js"]
    assert not (tmp_path / "escaped.js").exists()


def test_training_can_tell_source_from_examples_and_declarations(tmp_path):
    files = {
        "index.js": "/** @example pool.end() */\n" + CODE,
        "index.d.ts": "/** @example pool.end() */\nexport function end(): void;",
        "test/pool.js": CODE,
        "examples/query.js": CODE,
        "README.md": "```ts\nawait pool.connect();\n```\n```java\npool.open();\n```",
        "CHANGELOG.md": "```js\npool.drain();\n```",
    }
    project = unpacked(tmp_path, files)
    assert sorted(dict(sources(project))) == ["examples/query.js", "index.js", "test/pool.js"]
    assert list(dict(declarations(project))) == ["index.d.ts"]
    assert dict(examples(project)) == {
        ".snippets/README.md.1.ts": b"await pool.connect();\n",
        ".snippets/index.js.1.js": b"pool.end() \n",
    }


def test_build_folders_give_way_to_the_source(tmp_path):
    own = [f"src/part{number}.js" for number in range(5)] + ["builder/a.js", "library/b.js"]
    copies = [f"{build}/part0.js" for build in ("commonjs", "dist-node", "es2015", "lib")]
    assert sorted(unpacked(tmp_path, dict.fromkeys(own + copies, CODE)).files) == sorted(own)


def test_a_module_in_several_builds_is_read_once(tmp_path):
    builds = ("commonjs", "dist-es", "dist/umd", "lib")
    project = unpacked(tmp_path, {f"{build}/pool.js": CODE for build in builds})
    assert len(list(sources(project))) == 1


def test_the_script_of_a_vue_component_is_kept(tmp_path):
    component = f'<template><p/></template>\n<script setup lang="ts">\n{CODE}</script>\n'
    project = unpacked(tmp_path, {"Cart.vue": component, "Template.svelte": "<script>"})
    assert dict(sources(project)) == {"Cart.vue.ts": b"\n" + CODE.encode()}


@posix_only
def test_the_split_and_kind_come_from_the_manifest(registry):
    for name in ("alpha", "beta", "gamma"):
        registry.pin(name, split="test", kind="client")
    assert registry.rebuild().text == "corpus holds 3 packages.\n"
    assert {(p.split, p.kind) for p in registry.projects().values()} == {("test", "client")}
    registry.manifest = []
    registry.pin("delta")
    registry.rebuild()
    splits = {name: project.split for name, project in registry.projects().items()}
    assert splits == {"alpha": "test", "beta": "test", "gamma": "test", "delta": "train"}
    reseeded = {name: project.split for name, project in registry.projects(seed=1).items()}
    assert reseeded == assign_splits(list(splits), 1)


@posix_only
def test_a_changed_download_is_refused(registry):
    registry.pin("tool")
    registry.offer("tool", text="something else")
    result = registry.rebuild()
    assert result.status == 2 and "tool 1 does not match its manifest checksum" in result.err
    assert not registry.projects()


@posix_only
@pytest.mark.parametrize(("edit", "verdict"), [("", "the same source"), ("// new", "other source")])
def test_debians_successor_is_taken_with_a_warning(registry, edit, verdict):
    checksum = registry.offer("editor", "2")
    registry.offer("editor", "2", CODE + edit)
    registry.offer("editor", "2", "patches", file="editor_2.debian.tar.xz")
    registry.offer("editor", "2", "a component", file="editor_1.orig-a.tar.gz")
    registry.manifest = [package("editor", checksum, "debian-source")]
    result = registry.rebuild()
    assert result.status == 0
    assert result.err == (
        "warning: editor 1 is no longer available; "
        f"took its successor editor_1.orig.tar.gz, which has {verdict}\n"
    )
    assert registry.folder.read("corpus/javascript/editor/main.js") == CODE + edit


@posix_only
@pytest.mark.parametrize("source", ["npm", "debian-source"])
def test_a_package_that_has_gone_is_left_out_with_a_warning(registry, source):
    registry.pin("before", source=source)
    registry.manifest.append(package("withdrawn", source=source))
    registry.pin("after", source=source)
    result = registry.rebuild()
    assert result == (
        0,
        "corpus holds 2 packages, and lacks 1.\n",
        "warning: withdrawn 1 is no longer available, and is left out\n",
    )
    assert sorted(registry.projects()) == ["after", "before"]


@posix_only
def test_a_mirror_that_has_nothing_is_an_error(registry):
    registry.manifest = [package("tool")]
    result = registry.rebuild()
    assert result.status == 2 and "no package could be fetched" in result.err


@posix_only
@pytest.mark.parametrize("source", ["npm", "debian-source"])
def test_a_network_failure_stops_the_run_and_the_next_one_resumes(registry, source):
    registry.pin("first", source=source)
    registry.rebuild()
    registry.pin("second", source=source)
    registry.folder.write({"shelf/offline": ""})
    result = registry.rebuild()
    assert result.status == 2 and "timed out" in result.err and "warning" not in result.err
    (registry.folder.root / "shelf/offline").unlink()
    assert registry.rebuild().text == "corpus holds 2 packages.\n"


def test_a_damaged_listing_gets_one_line(folder):
    folder.write({"corpus/corpus.tsv": "name\tsplit\nshop\ttest\n", "corpus/shop/a.js": CODE})
    result = folder.run("evaluate", "corpus")
    assert result.status == 2 and "corpus.tsv needs the columns language, source" in result.err
