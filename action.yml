name: omplint
description: Finds wrong data movement and asynchronous lifetime bugs in OpenMP, OpenACC, CUDA and HIP code for GPUs.
branding:
  icon: cpu
  color: green

inputs:
  build-dir:
    description: The directory that holds compile_commands.json.
  paths:
    description: Files or directories to check, one a line. By default, all that build-dir lists or else the working directory.
  compiler-flags:
    description: Flags for the compiler, such as -I and -D, one a line.
  toolchain:
    description: What the program is built with, such as gcc-14 or clang-19.
  diff:
    description: Report only the findings that are new since this git revision.
  baseline:
    description: Report only the findings that this SARIF file lacks.
  format:
    description: github, sarif, html, gitlab or text.
    default: github
  output:
    description: The file to write. By default the findings go to the log.
  fail-on:
    description: The lowest level that fails the step, of error, warning, note and never. Exit status 2 always fails it.
    default: warning
  cache:
    description: Whether to keep omplint's cache from one run to the next, as true or false.
    default: "true"
  working-directory:
    description: Where to run. The paths in the other inputs start there.
    default: .

outputs:
  exit-status:
    description: 0 for nothing at or above fail-on, 1 for findings, 2 if something was not analysed.
    value: ${{ steps.check.outputs.exit-status }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build omplint
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        CGO_ENABLED=0 go build -trimpath -o "$RUNNER_TEMP/omplint/omplint" ./cmd/omplint
        "$RUNNER_TEMP/omplint/omplint" version || scripts/install-llvm.sh
        echo "$RUNNER_TEMP/omplint" >> "$GITHUB_PATH"

    # An entry of GitHub's cache never changes, so each commit gets its own and starts from the latest.
    - uses: actions/cache/restore@v4
      id: restore
      if: inputs.cache == 'true'
      with:
        path: ${{ runner.temp }}/omplint-cache
        key: omplint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ github.sha }}
        restore-keys: omplint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-

    # Inputs come in through the environment, so that the shell never reads one as code.
    - name: Run omplint
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        XDG_CACHE_HOME: ${{ runner.temp }}/omplint-cache
        BUILD_DIR: ${{ inputs.build-dir }}
        PATHS: ${{ inputs.paths }}
        COMPILER_FLAGS: ${{ inputs.compiler-flags }}
        TOOLCHAIN: ${{ inputs.toolchain }}
        DIFF: ${{ inputs.diff }}
        BASELINE: ${{ inputs.baseline }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        args=(--format "$FORMAT" --fail-on "$FAIL_ON")
        [[ -z $BUILD_DIR ]] || args+=(-p "$BUILD_DIR")
        [[ -z $TOOLCHAIN ]] || args+=(--toolchain "$TOOLCHAIN")
        [[ -z $DIFF ]] || args+=(--diff "$DIFF")
        [[ -z $BASELINE ]] || args+=(--baseline "$BASELINE")
        [[ -z $OUTPUT ]] || args+=(-o "$OUTPUT")
        [[ -n $BUILD_DIR$PATHS ]] || PATHS=.

        # With ./ in front, no path can pass for a flag or a subcommand.
        while read -r path; do
          case $path in
            "") ;;
            /*) args+=("$path") ;;
            *) args+=("./$path") ;;
          esac
        done <<< "$PATHS"

        [[ -z $COMPILER_FLAGS ]] || args+=(--)
        while read -r flag; do
          [[ -z $flag ]] || args+=("$flag")
        done <<< "$COMPILER_FLAGS"

        # What this run uses is kept whatever its size, so this only drops old entries.
        export OMPLINT_CACHE_SIZE=${OMPLINT_CACHE_SIZE:-256MB}
        status=0
        omplint "${args[@]}" || status=$?
        echo "exit-status=$status" >> "$GITHUB_OUTPUT"
        exit "$status"

    # A run with findings fails the step above, and its cache is as good as any.
    - uses: actions/cache/save@v4
      if: ${{ !cancelled() && inputs.cache == 'true' && steps.restore.outputs.cache-hit != 'true' && steps.check.outputs.exit-status != '' }}
      with:
        path: ${{ runner.temp }}/omplint-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
