package bench

import (
	"embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed application
var application embed.FS

// At size 1 the application has about as many files and lines as miniqmc, and more directives.
const (
	modulesPerSize  = 70
	stagesPerModule = 16
)

type module struct {
	Number  int
	Real    string
	Headers []string
	Stages  []int
}

// Generate writes a C++ application with one planted fault into dir, and returns its commands.
func Generate(dir string, size float64) ([]Command, error) {
	templates, err := template.New("").Funcs(template.FuncMap{"even": func(n int) bool { return n%2 == 0 }}).ParseFS(application, "application/*")
	if err != nil {
		return nil, err
	}
	var commands []Command
	write := func(name, templateName string, data any) error {
		var text strings.Builder
		if err := templates.ExecuteTemplate(&text, templateName, data); err != nil {
			return err
		}
		if filepath.Ext(name) == ".cpp" {
			commands = append(commands, NewCommand(dir, name, []string{"-std=c++17"}))
		}
		return os.WriteFile(filepath.Join(dir, name), []byte(text.String()), 0o600)
	}
	modules := make([]module, max(1, int(math.Round(size*modulesPerSize))))
	for i := range modules {
		modules[i] = newModule(i)
		if err := write(fmt.Sprintf("module%d.cpp", i), "module.cpp.tmpl", modules[i]); err != nil {
			return nil, err
		}
	}
	if err := write("field.hpp", "field.hpp", nil); err != nil {
		return nil, err
	}
	err = write("main.cpp", "main.cpp.tmpl", modules)
	return commands, err
}

// newModule varies the system headers, since the files of a real application do not all begin alike.
func newModule(number int) module {
	headers := [][]string{{"iostream"}, {"map", "numeric"}, {"iostream", "sstream"}, {"array", "complex"}, {"functional"}, {"iostream", "map"}, nil}
	m := module{Number: number, Real: []string{"double", "float"}[number%2], Headers: headers[number%len(headers)]}
	for stage := range stagesPerModule {
		m.Stages = append(m.Stages, stage)
	}
	return m
}
