version: "2"

run:
  build-tags: [e2e, measure]

linters:
  # The standard set is errcheck, govet, ineffassign, staticcheck and unused.
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - makezero
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # A rule for each border in docs/architecture.md: the files below it may not import what is above.
    depguard:
      rules:
        frontend:
          files: ["${config-path}/frontend/**", "!$test"]
          deny:
            - pkg: omplint/analyzers
            - pkg: omplint/internal/event
            - pkg: omplint/internal/finding
            - pkg: omplint/rules
            - pkg: omplint/internal/report
        ir:
          files: ["${config-path}/internal/ir/**", "!$test"]
          list-mode: strict
          allow: [$gostd, omplint/internal/ir]
        analyzers:
          files: ["${config-path}/analyzers/**", "${config-path}/internal/event/*", "${config-path}/internal/model/*", "!**/enginetest/*", "!$test"]
          deny:
            - pkg: omplint/frontend
            - pkg: omplint/internal/coverage
            - pkg: omplint/internal/finding
            - pkg: omplint/rules
            - pkg: omplint/internal/report
        rules:
          files: ["${config-path}/rules/**", "!$test"]
          deny:
            - pkg: omplint/frontend
            - pkg: omplint/internal/report
        reports:
          files: ["${config-path}/internal/report/*", "${config-path}/internal/coverage/*", "${config-path}/internal/traffic/*", "!$test"]
          deny:
            - pkg: omplint/frontend
            - pkg: omplint/analyzers
            - pkg: omplint/rules
        engine-values:
          files: ["**/engine/{pmap,plist,sym,flow,journal,constraint,point,trace}/*", "!$test"]
          list-mode: lax
          deny: &engine [pkg: omplint/analyzers/internal/engine]
          allow:
            - omplint/analyzers/internal/engine/pmap
            - omplint/analyzers/internal/engine/plist
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/journal
            - omplint/analyzers/internal/engine/constraint
            - omplint/analyzers/internal/engine/point
        engine-memory:
          files: ["**/engine/memory/*", "!$test"]
          list-mode: lax
          deny: *engine
          allow:
            - omplint/analyzers/internal/engine/pmap
            - omplint/analyzers/internal/engine/plist
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/constraint
            - omplint/analyzers/internal/engine/point
        engine-device-and-pending:
          files: ["**/engine/{device,pending}/*", "!$test"]
          list-mode: lax
          deny: *engine
          allow:
            - omplint/analyzers/internal/engine/pmap
            - omplint/analyzers/internal/engine/plist
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/flow
            - omplint/analyzers/internal/engine/constraint
            - omplint/analyzers/internal/engine/point
            - omplint/analyzers/internal/engine/trace
            - omplint/analyzers/internal/engine/memory
        engine-ledger:
          files: ["**/engine/ledger/*", "!$test"]
          list-mode: lax
          deny: *engine
          allow:
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/constraint
            - omplint/analyzers/internal/engine/memory
        races:
          files: ["**/analyzers/internal/races/*", "!$test"]
          list-mode: lax
          deny: *engine
          allow:
            - omplint/analyzers/internal/engine/pmap
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/flow
        classes:
          files: ["**/analyzers/internal/classes/**", "!$test"]
          list-mode: lax
          deny: *engine
          allow: [omplint/analyzers/internal/engine/flow]
        engine-seeds:
          files: ["**/engine/seed/*", "!$test"]
          list-mode: lax
          deny: *engine
          allow:
            - omplint/analyzers/internal/engine/sym
            - omplint/analyzers/internal/engine/memory
            - omplint/analyzers/internal/engine/device
        engine-machine:
          files: ["**/engine/machine/*", "!$test"]
          deny:
            - pkg: omplint/analyzers/internal/engine/access
            - pkg: omplint/analyzers/internal/engine/effect
            - pkg: omplint/analyzers/internal/engine/eval
            - pkg: omplint/analyzers/internal/engine/opaque
            - pkg: omplint/analyzers/internal/engine/exec
            - pkg: omplint/analyzers/internal/engine/directive
            - pkg: omplint/analyzers/internal/engine/openacc
            - pkg: omplint/analyzers/internal/engine/openmp
            - pkg: omplint/analyzers/internal/engine/library
        engine-effects:
          files: ["**/engine/{access,effect}/*", "!$test"]
          deny:
            - pkg: omplint/analyzers/internal/engine/eval
            - pkg: omplint/analyzers/internal/engine/opaque
            - pkg: omplint/analyzers/internal/engine/exec
            - pkg: omplint/analyzers/internal/engine/directive
            - pkg: omplint/analyzers/internal/engine/openacc
            - pkg: omplint/analyzers/internal/engine/openmp
            - pkg: omplint/analyzers/internal/engine/library
        engine-execution:
          files: ["**/engine/{eval,opaque,exec}/*", "!$test"]
          deny:
            - pkg: omplint/analyzers/internal/engine/directive
            - pkg: omplint/analyzers/internal/engine/openacc
            - pkg: omplint/analyzers/internal/engine/openmp
            - pkg: omplint/analyzers/internal/engine/library
        engine-programming-models:
          files: ["**/engine/{directive,openmp,openacc,library}/*", "!$test"]
          deny:
            - pkg: omplint/analyzers/internal/engine/openacc
            - pkg: omplint/analyzers/internal/engine/openmp
            - pkg: omplint/analyzers/internal/engine/library
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^ir\.(Directive\.(Has|Clause|Clauses|Constructs)|Clause\..*)$
          msg: of the engine, only the packages directive, openmp and openacc read a directive's syntax
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
  exclusions:
    # Leaves out the unchecked errors of Close, Remove and Fprintf.
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - linters: [forbidigo]
        path-except: analyzers/internal/engine/
      - linters: [forbidigo]
        path: engine/(directive|openmp|openacc)/|_test\.go

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
