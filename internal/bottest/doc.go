// Package bottest tests action.yml and the examples of docs/review-bots.md with the omplint
// binary and the real actionlint and reviewdog. Its tests need the build tag e2e.
package bottest
