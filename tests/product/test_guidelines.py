"""A repository's guidelines for contributors show that its names are reviewed."""

import pytest

from tests.names.test_cryptic import OBSCURE
from tests.product.snippets import CLEAN

FILES = {"a.js": OBSCURE, "b.js": CLEAN}


def subjects(repo, *arguments):
    return [finding["subject"] for finding in repo.report(*arguments)["findings"]]


@pytest.mark.parametrize(
    "path", ["CONTRIBUTING.md", ".github/CODEOWNERS", ".gitlab/merge_request_templates/Fix.md"]
)
def test_they_count_while_they_are_tracked_whatever_is_cached(repo, path):
    repo.commit({"b.js": CLEAN})
    repo.stage({"a.js": OBSCURE})
    repo.write({path: "Be kind."})
    assert subjects(repo, "scan") == subjects(repo, "hook") == ["zq"]
    repo.git("add", path)
    assert subjects(repo, "scan") == subjects(repo, "hook") == []
    repo.git("rm", "--cached", path)
    assert subjects(repo, "scan") == subjects(repo, "hook") == ["zq"]


@pytest.mark.parametrize(
    "path",
    [
        "lib/widget/CONTRIBUTING.md",
        "contributing.html",
        "issue_template_engine/x.txt",
        ".github/workflows/naturalize.yml",
    ],
)
def test_other_files_do_not(repo, path):
    repo.commit(FILES | {path: "Be kind."})
    assert subjects(repo, "scan") == ["zq"]


def test_a_sparse_checkout_knows_of_them(repo):
    repo.commit(FILES | {".github/CODEOWNERS": "* @team"})
    repo.git("sparse-checkout", "set", "--no-cone", "*.js")
    assert not (repo.root / ".github").exists()
    assert subjects(repo, "scan") == []


def test_they_count_for_a_projects_only_file(repo):
    repo.commit({"a.js": OBSCURE, "CONTRIBUTING.md": "Be kind."})
    assert subjects(repo, "scan") == []
