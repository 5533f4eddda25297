//go:build e2e

package frontend_test

func init() { fixtureStride = 1 }
