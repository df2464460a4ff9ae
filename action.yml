name: naturalize
description: Report the bad names and improbable API calls that a pull request introduces.
branding:
  icon: edit-3
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  since:
    description: >-
      The branch, tag or commit to compare with, or `none` to report every finding. By default it
      is the base of the pull request, merge group or push.
    default: ""
  args:
    description: More options for `naturalize scan`, separated by spaces, such as `--exit-zero`.
    default: ""
  sarif:
    description: A file to write the findings to as SARIF. By default there is none.
    default: ""
  python-version:
    description: The Python that runs naturalize. The job's own Python is left as it is.
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install naturalize
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # -I keeps the checked-out files off Python's import path.
        "$PYTHON" -I -m venv "$RUNNER_TEMP/naturalize"
        bin="$RUNNER_TEMP/naturalize/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/naturalize/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "program=$bin/naturalize" >>"$GITHUB_OUTPUT"

    - id: base
      name: Fetch the base
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        fail() { echo "::error title=naturalize::$1"; exit 2; }
        found() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
        shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        behind() { git merge-base --is-ancestor --end-of-options "$1" HEAD 2>/dev/null; }
        fetch() {
          git fetch --quiet --no-tags --no-recurse-submodules "$@" ||
            fail "Cannot fetch the base. Check 'since', or check out with 'fetch-depth: 0'."
        }

        base=${SINCE:-${PULL_BASE:-${QUEUE_BASE:-$BEFORE}}}
        if [ -z "$base" ] || [ "$base" = none ]; then exit 0; fi
        head=$(found HEAD) || fail "There is no checkout. Run actions/checkout first."

        if [ -z "$SINCE" ] && [ -n "$PULL_BASE" ]; then
          # The default checkout merges the pull request into its base as that is now, which may
          # be past the commit that the event names.
          parents=$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p' | tr '\n' ' ')
          read -r first second <<<"$parents"
          if [ "$second" = "$PULL_HEAD" ]; then
            base=$first
          elif [ "$GITHUB_EVENT_NAME" = pull_request_target ] && [ "$head" = "$GITHUB_SHA" ]; then
            fail "This checkout does not hold the pull request. Run on 'pull_request'."
          fi
        elif [[ $base =~ ^0{40,}$ ]]; then
          # A new branch has no earlier push, and on a new repository everything is new.
          if [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then exit 0; fi
          base=origin/$DEFAULT_BRANCH
        fi

        for step in --deepen=1 --deepen=50 --unshallow; do
          if shallow && ! behind "$base"; then fetch "$step" origin "$head"; fi
        done
        if ! commit=$(found "$base"); then
          fetch -- origin "${base#origin/}"
          commit=$(found FETCH_HEAD)
        fi
        echo "commit=$commit" >>"$GITHUB_OUTPUT"

    - id: scan
      name: Run naturalize
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        BASE: ${{ steps.base.outputs.commit }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
        NATURALIZE_CACHE_DIR: ${{ runner.temp }}/naturalize-cache
        PYTHONUTF8: "1"
      run: |
        read -r -a options <<<"${ARGS//$'\n'/ }"
        if [ -n "$BASE" ]; then options+=("--since=$BASE"); fi
        paths=()
        while read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<<"$PATHS"
        scan() { "$PROGRAM" scan "${options[@]}" "$@" -- "${paths[@]}"; }

        # The cache answers the later runs, which would only repeat the first one's problems.
        status=0
        scan --format=github || status=$?
        scan --format=markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        if [ -n "$SARIF" ]; then
          errors=$(scan --format=sarif --exit-zero "--output=$SARIF" 2>&1) || {
            if [ "$status" != 2 ]; then echo "$errors"; fi
            status=2
          }
        fi
        exit "$status"
