"""Run the shell steps of action.yml as GitHub's runner does."""

import re

import yaml

from tests.oracles import require
from tests.product.project import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))


def run_action(workspace, temp, step_ids, known, variables):
    """``known`` holds the values of ``${{ }}`` expressions. Gives the last step's result."""
    defaults = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    known = defaults | {"runner.temp": str(temp)} | known
    output = temp / "output"
    files = {"RUNNER_TEMP": temp, "GITHUB_OUTPUT": output, "GITHUB_STEP_SUMMARY": temp / "summary"}
    variables = variables | {name: str(path) for name, path in files.items()}
    for step in (step for step in ACTION["runs"]["steps"] if step["id"] in step_ids):
        env = {
            name: re.sub(r"\$\{\{ (\S+) \}\}", lambda match: known.get(match[1], ""), value)
            for name, value in step["env"].items()
        }
        output.write_text("")
        shell = (require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"])
        result = workspace.spawn(*shell, **variables, **env)
        if result.status:
            break
        for line in output.read_text().splitlines():
            name, _, value = line.partition("=")
            known[f"steps.{step['id']}.outputs.{name}"] = value
    return result
