# `make demo` and `make test` set up .venv first. They need only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs

demo: .venv/.demo
	$(BIN)/naturalize scan examples --exit-zero

test: .venv/.test
	$(BIN)/pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The rules' pages and the README's picture are made from the product.
docs: .venv/.demo
	for rule in $$($(BIN)/python -c 'from naturalize.rules import *; print(*RULE_IDS)'); do \
	  $(BIN)/naturalize explain $$rule > docs/rules/$$rule.md; \
	done
	$(BIN)/python docs/protocols.py > docs/protocols.md
	$(BIN)/python docs/picture.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[test]"
	touch $@

# mypy reads the types of what training imports.
.venv/.lint: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[lint,train,cluster]"
	touch $@
