// Package compat tests the promises of docs/compatibility.md. Each directory in testdata holds
// what a user of one release may have: stored files, scripts that run the command, and a Go program.
package compat
