name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: python -m pip install --editable ".[test,lint,train,cluster]"
      - run: python -m pytest
      - if: matrix.os == 'ubuntu-latest' && matrix.python == '3.11'
        run: ruff check && ruff format --check && mypy && lint-imports

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      # The examples have faults on purpose.
      - uses: ./
        with:
          paths: examples
          since: none
          args: --exit-zero
          sarif: naturalize.sarif
      - run: grep -q '"ruleId"' naturalize.sarif
        shell: bash

  action-in-a-container:
    runs-on: ubuntu-latest
    container: buildpack-deps:noble-scm
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          path: project
          filter: blob:none
      - uses: ./project
        with:
          working-directory: project/examples
          args: --exit-zero
