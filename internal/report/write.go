package report

import (
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"
)

// Format is an output format. A *Format is a flag's value.
type Format string

// The formats.
const (
	Text   Format = "text"
	SARIF  Format = "sarif"
	GitLab Format = "gitlab"
	GitHub Format = "github"
	HTML   Format = "html"
)

func (f Format) String() string { return string(f) }

// Type names the value in a usage message.
func (Format) Type() string { return "format" }

// Set takes a format's name.
func (f *Format) Set(name string) error {
	if !slices.Contains([]Format{Text, SARIF, GitLab, GitHub, HTML}, Format(name)) {
		return fmt.Errorf("unknown format %q: use text, sarif, gitlab, github or html", name)
	}
	*f = Format(name)
	return nil
}

// Style is how text looks. The other formats ignore it.
type Style struct {
	Color bool
	// Dir is the absolute directory from which paths are given, usually the working directory.
	// Without it they start at the report's root.
	Dir string
	// CoverageListed keeps the summary from recommending a listing that the user has before them.
	CoverageListed bool
}

// WantsColor reports whether w is a terminal whose user has not turned colour off.
func WantsColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// Write writes r in a format. Text holds only the results, so whatever the format, also send
// [WriteNotices] and [WriteSummary] to standard error.
func Write(format Format, w io.Writer, r *Report, style Style) error {
	switch format {
	case Text:
		return writeText(w, r, style)
	case SARIF:
		return writeSARIF(w, r)
	case GitLab:
		return writeGitLab(w, r)
	case GitHub:
		return writeGitHub(w, r)
	case HTML:
		return writeHTML(w, r)
	}
	return fmt.Errorf("unknown format %q", format)
}
