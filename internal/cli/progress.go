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
	// After longRun, output that is no terminal gets a line at each logInterval.
	longRun     = 10 * time.Second
	logInterval = 30 * time.Second

	eraseLine      = "\r\x1b[K"
	cacheIsFilling = "omplint: these files are not in the cache yet; later runs parse only what has changed, and are short\n"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// showProgress reports on a run until stop is called.
func (in *invocation) showProgress() (update func(driver.Progress), stop func()) {
	p, release := &progress{out: in.Err, inPlace: isTerminal(in.Err), caches: !in.options.NoCache}, func() {}
	// pre-commit holds back all that a hook writes until it has ended.
	if os.Getenv("PRE_COMMIT") != "" {
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			p.out, p.inPlace, p.lead, release = terminal, false, "\n", func() { _ = terminal.Close() }
		}
	}
	done, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for start := time.Now(); ; {
			select {
			case <-done:
				return
			case <-time.After(progressInterval):
				p.show(time.Since(start))
			}
		}
	}()
	return p.update, func() {
		close(done)
		<-ended
		p.erase()
		release()
	}
}

// progress keeps one line of a terminal up to date, or adds a line to a log now and then. Nothing
// depends on it, so it ignores errors of writing.
type progress struct {
	out             io.Writer
	inPlace, caches bool
	// lead ends a line that another program has begun.
	lead string

	mu  sync.Mutex
	now driver.Progress

	shown     string
	logged    time.Duration
	explained bool
}

func (p *progress) update(now driver.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = now
}

func (p *progress) show(elapsed time.Duration) {
	p.mu.Lock()
	now := p.now
	p.mu.Unlock()
	if now.Total == 0 {
		return
	}
	text := fmt.Sprintf("omplint: checked %d of %d programs", now.Done, now.Total)
	if now.Stage == driver.Parsing {
		text = fmt.Sprintf("omplint: parsed %d of %d files", now.Done, now.Total)
	}
	if elapsed >= longRun && now.Stage == driver.Parsing && now.Done < now.Total && p.caches && !p.explained {
		p.erase()
		p.write(cacheIsFilling)
		p.explained = true
	}
	switch {
	case p.inPlace && elapsed >= progressDelay && text != p.shown:
		p.shown = text
		p.write(eraseLine + text)
	case !p.inPlace && elapsed >= longRun && (p.logged == 0 || elapsed >= p.logged+logInterval):
		p.logged = elapsed
		p.write(text + "\n")
	}
}

func (p *progress) write(text string) {
	_, _ = io.WriteString(p.out, p.lead+text)
	p.lead = ""
}

func (p *progress) erase() {
	if p.shown != "" {
		p.shown = ""
		p.write(eraseLine)
	}
}
