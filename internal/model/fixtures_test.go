package model_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"omplint/internal/model"
	"omplint/internal/wanttest"
)

const fixtures = "../../testdata/models"

func TestMain(m *testing.M) { wanttest.Main(m) }

func TestBuiltinModels(t *testing.T) {
	apis, err := os.ReadDir(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	for _, api := range apis {
		// These need models of their own, and the real headers.
		if api.Name() != "custom" && api.Name() != "toolkit" {
			t.Run(api.Name(), func(t *testing.T) { wanttest.Dir(t, filepath.Join(fixtures, api.Name())) })
		}
	}
}

func TestDeviceModelsInHIP(t *testing.T) {
	for _, dir := range []string{"device", "thrust"} {
		t.Run(dir, func(t *testing.T) { wanttest.Dir(t, filepath.Join(fixtures, dir), "-x", "hip") })
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestExamplesInTheManual(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/models.md"), -1)
	var wrappers, api string
	for _, block := range blocks {
		if strings.Contains(block[1], "[api.fpga]") {
			api = block[1]
		} else {
			wrappers += block[1]
		}
	}
	if api != read(t, fixtures+"/custom/fpga.toml") {
		t.Error("the manual does not show fpga.toml as it is")
	}
	for source, models := range map[string]string{"fpga.c": api, "wrappers.cpp": wrappers} {
		t.Run(source, func(t *testing.T) {
			fixture := wanttest.Load(t, filepath.Join(fixtures, "custom", source))
			if found := wanttest.Run(t, fixture).Findings; len(found) > 0 {
				t.Errorf("%d findings without the models", len(found))
			}
			var err error
			if fixture.Settings.Models, err = model.Standard().WithFile("models.md", []byte(models)); err != nil {
				t.Fatal(err)
			}
			wanttest.Check(t, fixture)
		})
	}
}
