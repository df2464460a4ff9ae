"""Run the steps of action.yml as GitHub's runner does, with a stand-in for its cache."""

import platform
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import yaml

from tests.oracles import require
from tests.product.project import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))


def run_action(workspace, temp, known, variables, store, skipped=()):
    """Gives the result of the last shell step.

    ``known`` holds the values of ``${{ }}`` expressions, and ``store`` the saved caches.
    """
    defaults = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    known = defaults | {"runner.temp": str(temp), "github.sha": variables["GITHUB_SHA"]} | known
    temp.mkdir(exist_ok=True)
    output = temp / "output"
    files = {"RUNNER_TEMP": temp, "GITHUB_OUTPUT": output, "GITHUB_STEP_SUMMARY": temp / "summary"}
    variables = variables | {name: str(path) for name, path in files.items()}
    variables["RUNNER_OS"] = platform.system()
    result = None
    for step in ACTION["runs"]["steps"]:
        if step["id"] in skipped or not _is_due(step, known, bool(result and result.status)):
            continue
        output.write_text("")
        if "run" in step:
            shell = (require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"])
            result = workspace.spawn(*shell, **variables, **_filled(step["env"], known))
        elif step["uses"].startswith("actions/cache/save@"):
            _save(_filled(step["with"], known), store, workspace.root.parent)
        elif step["uses"].startswith("actions/cache/restore@"):
            output.write_text(f"cache-hit={_restore(_filled(step['with'], known), store)}".lower())
        for line in output.read_text().splitlines():
            name, _, value = line.partition("=")
            known[f"steps.{step['id']}.outputs.{name}"] = value
    return result


def _filled(values, known):
    return {
        name: re.sub(r"\$\{\{ (\S+) \}\}", lambda match: known.get(match[1], ""), value)
        for name, value in values.items()
    }


def _is_due(step, known, has_failed):
    terms = step["if"].split(" && ") if "if" in step else []
    if has_failed and "always()" not in terms:
        return False
    comparisons = (term.split() for term in terms if term != "always()")
    return all(
        (known.get(name) == value.strip("'")) == (sign == "==") for name, sign, value in comparisons
    )


def _save(options, store, folder):
    store[options["key"]] = folder / f"{options['key']}.tar"
    Path(options["path"]).mkdir(exist_ok=True)
    with tarfile.open(store[options["key"]], "w") as archive:
        archive.add(options["path"], ".")


def _restore(options, store):
    prefix = options.get("restore-keys", options["key"])
    keys = [key for key in (*store, options["key"]) if key in store and key.startswith(prefix)]
    if keys:
        shutil.rmtree(options["path"], ignore_errors=True)
        Path(options["path"]).mkdir()
        subprocess.run([require("tar"), "-xf", store[keys[-1]], "-C", options["path"]], check=True)
    return options["key"] in store
