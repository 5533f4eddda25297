package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"omplint/internal/driver"
)

const (
	// progressDelay spares a short run a line that would only flicker.
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// A progressLine keeps one line of a terminal up to date. Nothing depends on it, so it ignores
// errors of writing.
type progressLine struct {
	out io.Writer

	mu          sync.Mutex
	timer       *time.Timer // nil once the line is erased
	text, shown string
}

func newProgressLine(out io.Writer) *progressLine {
	line := &progressLine{out: out}
	line.mu.Lock()
	defer line.mu.Unlock()
	line.timer = time.AfterFunc(progressDelay, line.draw)
	return line
}

func (l *progressLine) update(p driver.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p.Stage == driver.Parsing {
		l.text = fmt.Sprintf("omplint: parsed %d of %d files", p.Done, p.Total)
	} else {
		l.text = fmt.Sprintf("omplint: checked %d of %d programs", p.Done, p.Total)
	}
}

func (l *progressLine) draw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil {
		return
	}
	if l.text != l.shown {
		l.shown = l.text
		_, _ = io.WriteString(l.out, eraseLine+l.text)
	}
	l.timer.Reset(progressInterval)
}

func (l *progressLine) erase() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer.Stop()
	l.timer = nil
	if l.shown != "" {
		_, _ = io.WriteString(l.out, eraseLine)
	}
}
