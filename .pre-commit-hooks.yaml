# Both hooks are verbose, since pre-commit hides what a passing hook says of files that it skipped.
- id: omplint
  name: omplint
  description: Fail on GPU offloading faults that are new since HEAD.
  entry: omplint --changed --diff HEAD
  language: golang
  types_or: [c, c++]
  require_serial: true
  verbose: true

- id: omplint-all
  name: omplint (all findings)
  description: Fail on every GPU offloading fault, for "pre-commit run --all-files".
  entry: omplint --changed
  language: golang
  types_or: [c, c++]
  require_serial: true
  verbose: true
