name: naturalize
description: Report the bad names, slips and missing calls that a pull request introduces.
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
  working-directory:
    description: The checkout, if actions/checkout was given a `path`, or a folder in it.
    default: .
  cache:
    description: Whether to keep the install and the results in GitHub's cache.
    default: "true"

runs:
  using: composite
  steps:
    - id: base
      name: Fetch the base
      shell: bash
      env:
        FOLDER: ${{ inputs.working-directory }}
        SINCE: ${{ inputs.since }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        # A partial clone would otherwise fetch all the history of a commit just to look it up.
        GIT_NO_LAZY_FETCH: "1"
      run: |
        fail() { echo "::error title=naturalize::$1"; exit 2; }
        unfetched() { fail "Cannot fetch the base. Check 'since'. Without credentials, check out with 'fetch-depth: 0' and no filter or sparse checkout."; }
        found() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
        holds() { git merge-base --is-ancestor --end-of-options "$2" "$1" 2>/dev/null; }
        shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }
        fetched() { fetch -- origin "${1#origin/}" && found FETCH_HEAD; }

        cd -- "${FOLDER:-.}" || fail "The 'working-directory' does not exist."

        # In a container another user owns the checkout. actions/checkout tells git to trust it,
        # but only until its own step ends.
        if [[ $(git rev-parse --git-dir 2>&1) == *safe.directory* ]]; then
          top=$(pwd -P)
          while [ -n "$top" ] && [ ! -e "$top/.git" ]; do top=${top%/*}; done
          git config --global --add safe.directory "$top"
        fi
        head=$(found HEAD 2>/dev/null) || head=

        # Every branch reads the default branch's caches, and events such as pull_request_target
        # write to those while they hold a pull request's files.
        case "$GITHUB_EVENT_NAME $GITHUB_REF $head" in
          "pull_request refs/pull/"* | "push "*" $GITHUB_SHA" | "schedule "*" $GITHUB_SHA" | \
            "workflow_dispatch "*" $GITHUB_SHA") echo "may-save=true" >>"$GITHUB_OUTPUT" ;;
        esac

        base=${SINCE:-${PULL_BASE:-${QUEUE_BASE:-$BEFORE}}}
        if [ -z "$base" ] || [ "$base" = none ]; then exit 0; fi
        [ -n "$head" ] ||
          fail "There is no checkout. Run actions/checkout first, and give its 'path' as 'working-directory'."

        # The branch whose findings a rebase or a merge may have brought in since the base.
        upstream=
        if [ -z "$SINCE" ] && [ -n "$PULL_BASE" ]; then
          # The default checkout merges the pull request into its base as that is now, which may
          # be past the commit that the event names.
          parents=$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p' | tr '\n' ' ')
          read -r first second <<<"$parents"
          if [ "$second" = "$PULL_HEAD" ]; then
            base=$first
          elif [ "$GITHUB_EVENT_NAME" = pull_request_target ] && [ "$head" = "$GITHUB_SHA" ]; then
            fail "This checkout does not hold the pull request. Run on 'pull_request'."
          elif [ "$head" = "$PULL_HEAD" ]; then
            upstream=$PULL_BRANCH
          fi
        elif [[ $base =~ ^0{40,}$ ]]; then
          # A new branch has no earlier push, and on a new repository everything is new.
          if [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then exit 0; fi
          base=origin/$DEFAULT_BRANCH
        elif [ -z "$SINCE$QUEUE_BASE" ] && [ "$GITHUB_REF" != "refs/heads/$DEFAULT_BRANCH" ]; then
          upstream=$DEFAULT_BRANCH
        fi

        for step in --deepen=1 --deepen=50 --unshallow; do
          if shallow && ! holds HEAD "$base"; then fetch "$step" origin "$head" || unfetched; fi
        done
        commit=$(found "$base" || fetched "$base") || commit=

        # A push that only adds ordinary commits has brought in nothing.
        if [ -z "$PULL_BASE" ] && holds HEAD "$commit" && [ -z "$(git rev-list --merges "$commit..")" ]; then
          upstream=
        fi
        if [ -n "$upstream" ] && tip=$(fetched "refs/heads/$upstream" || found "origin/$upstream"); then
          fork=$(git merge-base "$tip" HEAD) || fork=$commit
          # Once it is merged, the base branch holds a pull request whole.
          if [ "$fork" != "$PULL_HEAD" ] && ! holds "$commit" "$fork"; then commit=$fork; fi
        fi
        [ -n "$commit" ] || unfetched

        # A sparse or filtered checkout lacks the old versions, and naturalize never fetches.
        # Counting the changed lines makes git get them, in one request.
        if [ "$(git config remote.origin.promisor)" = true ] && fork=$(git merge-base "$commit" HEAD); then
          GIT_NO_LAZY_FETCH=0 git diff-tree -r --shortstat "$fork" HEAD >/dev/null || unfetched
        fi
        echo "commit=$commit" >>"$GITHUB_OUTPUT"

    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: setup
      name: Name the install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # These builds find libpython by themselves only in the folder that hosted runners use.
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        # -I keeps the checked-out files off Python's import path. hashFiles() sees only the
        # workspace, and the action is not in it.
        key=$("$PYTHON" -I - "$GITHUB_ACTION_PATH" "$RUNNER_TEMP" <<'END'
        import hashlib, pathlib, platform, sys

        root = pathlib.Path(sys.argv[1])
        machine = (sys.version, sys.executable, platform.machine(), platform.libc_ver(), sys.argv[2])
        digest = hashlib.sha256(ascii(machine).encode())
        files = [path for name in ("naturalize", "models") for path in (root / name).rglob("*")]
        for path in sorted([root / "pyproject.toml", *files]):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
        print(digest.hexdigest()[:32], end="")
        END
        )
        {
          echo "key=$key"
          echo "libraries=$LD_LIBRARY_PATH"
          echo "venv=$RUNNER_TEMP/naturalize-$key"
        } >>"$GITHUB_OUTPUT"

    - id: restore-install
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.setup.outputs.venv }}
        key: naturalize-install-${{ steps.setup.outputs.key }}

    - id: install
      name: Install naturalize
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        LIBRARIES: ${{ steps.setup.outputs.libraries }}
        VENV: ${{ steps.setup.outputs.venv }}
      run: |
        if [ -n "$LIBRARIES" ]; then export LD_LIBRARY_PATH="$LIBRARIES"; fi
        bin="$VENV/bin"
        if [ "$RUNNER_OS" = Windows ]; then bin="$VENV/Scripts"; fi
        if ! "$bin/naturalize" --version >/dev/null 2>&1; then
          "$PYTHON" -I -m venv --clear "$VENV"
          "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
          echo "is-new=true" >>"$GITHUB_OUTPUT"
        fi
        echo "program=$bin/naturalize" >>"$GITHUB_OUTPUT"

    # Both caches are saved at once. At the end of the job, its later steps could have changed them.
    - id: save-install
      if: inputs.cache == 'true' && steps.base.outputs.may-save == 'true' && steps.install.outputs.is-new == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.setup.outputs.venv }}
        key: naturalize-install-${{ steps.setup.outputs.key }}

    - id: restore-results
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/naturalize-cache
        key: naturalize-results-${{ steps.setup.outputs.key }}-${{ github.sha }}
        restore-keys: naturalize-results-${{ steps.setup.outputs.key }}-

    - id: scan
      name: Run naturalize
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        LIBRARIES: ${{ steps.setup.outputs.libraries }}
        BASE: ${{ steps.base.outputs.commit }}
        FOLDER: ${{ inputs.working-directory }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
        NATURALIZE_CACHE_DIR: ${{ runner.temp }}/naturalize-cache
        PYTHONUTF8: "1"
      run: |
        if [ -n "$LIBRARIES" ]; then export LD_LIBRARY_PATH="$LIBRARIES"; fi
        below() { case $2 in /* | ?:*) echo "$2" ;; *) echo "$1$2" ;; esac; }
        if [ -n "$SARIF" ]; then SARIF=$(below "$PWD/" "$SARIF"); fi

        # GitHub takes the paths of findings to start at the top of the repository.
        cd -- "${FOLDER:-.}"
        prefix=$(git rev-parse --show-prefix 2>/dev/null) || prefix=
        if [ -n "$prefix" ]; then cd "$(git rev-parse --show-toplevel)"; fi

        read -r -a options <<<"${ARGS//$'\n'/ }"
        if [ -n "$BASE" ]; then options+=("--since=$BASE"); fi
        paths=()
        while read -r path; do
          if [ -n "$path" ]; then paths+=("$(below "./$prefix" "$path")"); fi
        done <<<"${PATHS:-.}"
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
        if [ -d "$NATURALIZE_CACHE_DIR" ]; then echo "has-results=true" >>"$GITHUB_OUTPUT"; fi
        exit "$status"

    - id: save-results
      if: >-
        always() && inputs.cache == 'true' && steps.base.outputs.may-save == 'true' &&
        steps.scan.outputs.has-results == 'true' && steps.restore-results.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/naturalize-cache
        key: naturalize-results-${{ steps.setup.outputs.key }}-${{ github.sha }}
