"""The manual's GitLab job, on the commits that each kind of pipeline checks out."""

import json
import re

import pytest
import yaml

from tests.product.project import ROOT, posix_only
from tests.product.snippets import CRYPTIC, NOTE, OTHER_CRYPTIC

pytestmark = posix_only


@pytest.fixture
def pipeline(repo, tmp_path):
    manual = (ROOT / "docs" / "ci.md").read_text("utf-8")
    job = yaml.safe_load(re.search(r"## GitLab\s+```yaml(.*?)```", manual, re.S)[1])["naturalize"]
    script = "\n".join(line for line in job["script"] if not line.startswith("pip "))

    def run(commit, **variables):
        repo.git("update-ref", "refs/pipelines/1", commit)
        clone = repo.clone(tmp_path / commit, "--no-checkout")
        clone.git("fetch", "origin", "+refs/pipelines/1:refs/pipelines/1")
        clone.git("checkout", "--force", "--detach", commit)
        result = clone.spawn("sh", "-ec", script, **variables)
        report = json.loads(clone.read(job["artifacts"]["reports"]["codequality"]))
        paths = {issue["fingerprint"]: issue["location"]["path"] for issue in report}
        return result.status, re.findall(r"--> (\S+?):", result.out), paths

    return run


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_merge_request_answers_for_its_own_findings_and_fixes_none(repo, pipeline, is_merged):
    target = fork = repo.commit({"a.js": CRYPTIC, "untouched.js": CRYPTIC})
    repo.git("switch", "-c", "side")
    head = repo.commit({"a.js": NOTE + CRYPTIC, "b.js": OTHER_CRYPTIC})
    if is_merged:
        repo.git("switch", "main")
        target = repo.commit({"c.js": CRYPTIC})
        repo.git("switch", "--detach")
        repo.git("merge", "side")
        head = repo.git("rev-parse", "HEAD")
    status, printed, before = pipeline(target)
    assert (status, printed) == (0, [])
    status, printed, after = pipeline(
        head,
        CI_MERGE_REQUEST_DIFF_BASE_SHA=fork,
        CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target if is_merged else "",
    )
    assert (status, printed) == (1, ["b.js"])
    assert before.keys() < after.keys()
    assert [after[new] for new in after.keys() - before.keys()] == ["b.js"]
