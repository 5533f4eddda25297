package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// color holds the parameters of a terminal's escape sequence.
type color string

const (
	bold    color = "1"
	dim     color = "2"
	red     color = "31"
	green   color = "32"
	boldRed color = "1;31"
	magenta color = "1;35"
	cyan    color = "1;36"
)

func levelColor(level finding.Level) color {
	return [...]color{0: bold, finding.Note: cyan, finding.Warning: magenta, finding.Error: boldRed}[level]
}

const noReason = "no reason given"

// printer writes for people. All text that is not its own goes through [Visible].
type printer struct {
	*Report
	style Style
	out   *bufio.Writer
}

func newPrinter(w io.Writer, r *Report, style Style) printer {
	return printer{r, style, bufio.NewWriter(w)}
}

func writeText(w io.Writer, r *Report, style Style) error {
	p := newPrinter(w, r, style)
	for _, result := range r.Results {
		p.result(result)
		p.line("")
	}
	return p.out.Flush()
}

// WriteNotices writes the notices of r as text.
func WriteNotices(w io.Writer, r *Report, style Style) error {
	p := newPrinter(w, r, style)
	for _, notice := range r.Notices {
		p.line("%s", p.headline(notice.Span, notice.Level, notice.Message))
		p.excerpt(notice.Span, levelColor(notice.Level))
		p.labelled("help", notice.Help)
	}
	return p.out.Flush()
}

func (p printer) result(result Result) {
	p.line("%s [%s]", p.headline(result.Span, result.Level, result.Message), Visible(result.Rule))
	p.excerpt(result.Span, levelColor(result.Level))
	if result.Suppression != nil {
		p.labelled("suppressed", cmp.Or(result.Suppression.Reason, noReason))
	}
	p.steps(result)
	for _, related := range result.RelatedOffPath() {
		p.line("  %s %s: %s", p.paint(cyan, "see:"), p.place(related.Span), Visible(related.Message))
		p.excerpt(related.Span, cyan)
	}
	p.labelled("help", result.Help)
	for _, fix := range p.offeredFixes(result) {
		p.fix(fix, result.Span.File)
	}
}

func (p printer) headline(span ir.Span, level finding.Level, message string) string {
	return fmt.Sprintf("%s %s %s",
		p.paint(bold, p.place(span)+":"), p.paint(levelColor(level), level.String()+":"), p.paint(bold, Visible(message)))
}

// steps quotes a place once, and none that only calls, returns or branches.
func (p printer) steps(result Result) {
	quoted := map[ir.Span]bool{result.Span: true}
	for i, step := range result.Steps {
		mark := cyan
		if step.Faulty {
			mark = levelColor(result.Level)
		}
		p.line("  %s %s: %s", p.paint(mark, fmt.Sprintf("%d.", i+1)), p.place(step.Span), Visible(step.Message))
		if !quoted[step.Span] && (step.Faulty || step.Action != finding.Control) {
			quoted[step.Span] = true
			p.excerpt(step.Span, mark)
		}
	}
}

func (p printer) fix(fix finding.Fix, findingFile string) {
	label := "possible fix"
	if fix.Safe {
		label = "fix (with --fix)"
	}
	p.labelled(label, fix.Title)
	file := findingFile
	for _, h := range p.hunks(fix) {
		if h.File != file {
			file = h.File
			p.line("  in %s:", p.place(ir.Span{File: file}))
		}
		for i, text := range h.Removed {
			text, _ = layOut(text, 0)
			p.line("%s", p.paint(red, fmt.Sprintf("%7d - %s", h.Line+int32(i), text)))
		}
		for i, text := range h.Added {
			text, _ = layOut(text, 0)
			p.line("%s", p.paint(green, fmt.Sprintf("%7d + %s", h.NewLine+int32(i), text)))
		}
	}
}

func (p printer) excerpt(span ir.Span, mark color) {
	if !span.IsValid() {
		return
	}
	file := p.Sources.File(span.File)
	for number := span.Line; number <= lastQuotedLine(span) && file.Line(number) != ""; number++ {
		e := newExcerpt(file, number, span)
		before, from := layOut(e.Before, 0)
		marked, to := layOut(e.Marked, from)
		after, _ := layOut(e.After, to)
		underline := strings.Repeat("~", to-from)
		if number == span.Line {
			underline = "^" + strings.TrimPrefix(underline, "~")
		} else if underline == "" {
			return
		}
		p.line("%s %s%s%s", p.paint(dim, fmt.Sprintf("%7d |", number)), before, marked, after)
		p.line("%s %s%s", p.paint(dim, "        |"), strings.Repeat(" ", from), p.paint(mark, underline))
	}
}

// labelled writes text after a label. Its further lines are indented, so that none can pass for a headline.
func (p printer) labelled(label, text string) {
	prefix := p.paint(bold, label+":")
	for line := range strings.Lines(text) {
		p.line("  %s %s", prefix, Visible(strings.TrimSuffix(line, "\n")))
		prefix = strings.Repeat(" ", len(label)) + "|"
	}
}

func (p printer) place(span ir.Span) string {
	if span.File == "" {
		return "omplint"
	}
	path := p.shownPath(span.File)
	switch {
	case span.Line > 0 && span.Col > 0:
		return fmt.Sprintf("%s:%d:%d", path, span.Line, span.Col)
	case span.Line > 0:
		return fmt.Sprintf("%s:%d", path, span.Line)
	}
	return path
}

// shownPath is relative for a file in the project or below the working directory.
func (p printer) shownPath(file string) string {
	dir := cmp.Or(p.style.Dir, p.Root)
	_, inDir := files.Below(dir, file)
	_, inRoot := files.Below(p.Root, file)
	_, dirInRoot := files.Below(p.Root, dir)
	if relative, err := filepath.Rel(dir, file); err == nil && (inDir || inRoot && dirInRoot) {
		file = relative
	}
	if strings.HasPrefix(strings.TrimSpace(file), "::") {
		// A line that starts so is a command to a GitHub runner.
		file = "./" + file
	}
	return Visible(file)
}

func (p printer) paint(c color, text string) string {
	if !p.style.Color {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// logCommands disarms what the runners of GitHub and Azure obey anywhere in a line of a log.
var logCommands = strings.NewReplacer("##[", "##<U+005B>", "##vso[", "##vso<U+005B>")

// line leaves errors to Flush, which reports the first.
func (p printer) line(format string, args ...any) {
	_, _ = logCommands.WriteString(p.out, fmt.Sprintf(format+"\n", args...))
}
