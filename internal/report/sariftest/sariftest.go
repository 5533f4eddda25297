// Package sariftest lets tests check a SARIF log against the official schema.
package sariftest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	// schemaPackage holds the schema unchanged, in an unexported constant. Its own validation takes
	// a parsed log, and so would not judge the bytes that we wrote.
	schemaPackage = "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	schemaID      = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

// The go command needs the directory and the environment that the tests started with, which they may change.
var (
	startDir, _ = os.Getwd()
	startEnv    = os.Environ()
	schema      = sync.OnceValues(compileSchema)
)

// Validate fails the test unless log is valid.
func Validate(t testing.TB, log []byte) {
	t.Helper()
	if err := Check(log); err != nil {
		t.Fatalf("invalid SARIF: %v", err)
	}
}

// Check returns what is wrong with log under the schema of SARIF 2.1.0, errata 01.
func Check(log []byte) error {
	compiled, err := schema()
	if err != nil {
		return fmt.Errorf("loading the schema: %w", err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(log))
	if err != nil {
		return err
	}
	return compiled.Validate(document)
}

func compileSchema() (*jsonschema.Schema, error) {
	list := exec.Command("go", "list", "-f", "{{.Dir}}", schemaPackage)
	list.Dir, list.Env = startDir, startEnv
	dir, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", schemaPackage, err)
	}
	goSource, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		return nil, err
	}
	parts := strings.Split(string(goSource), "`")
	if len(parts) != 3 || !strings.Contains(parts[1], schemaID) {
		return nil, errors.New(schemaPackage + " no longer holds the official schema")
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(parts[1]))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource(schemaID, document); err != nil {
		return nil, err
	}
	return compiler.Compile(schemaID)
}
