package lsp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"omplint/internal/driver"
)

const (
	// typingPause is how long the checker waits after an edit overtook an analysis. An edit that
	// comes alone is analysed at once.
	typingPause = 120 * time.Millisecond
	// previewAfter is how long a document waits for its whole program before it gets a preview.
	previewAfter = 2 * time.Second
	// watchInterval is how often the files that outcomes depend on are looked at.
	watchInterval = time.Second
)

// checker analyses stale documents, one at a time, and publishes the diagnostics.
type checker struct {
	session   Session
	workspace *workspace
	publisher *publisher
	progress  *progress
	watcher   watcher
}

func newChecker(s *server, session Session) *checker {
	return &checker{
		session:   session,
		workspace: s.workspace,
		publisher: &publisher{client: s.client, editor: s.editor, pages: s.pages},
		progress:  &progress{client: s.client, supported: s.editor.progress},
		watcher:   newWatcher(),
	}
}

func (c *checker) run(ctx context.Context) {
	watch := time.NewTicker(watchInterval)
	defer watch.Stop()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-c.workspace.wake:
			c.step(ctx)
		case <-watch.C:
			documents, _ := c.workspace.state()
			if outdated := c.watcher.outdated(documents); len(outdated) > 0 {
				c.workspace.invalidate(func(o *outcome) bool { return slices.Contains(outdated, o) })
			}
		}
	}
}

// step analyses one document, if any needs it. Finishing a job wakes the checker again.
func (c *checker) step(ctx context.Context) {
	c.publish(ctx)
	j, ok := c.workspace.nextJob(ctx)
	if !ok {
		return
	}
	started := time.Now()
	endProgress := c.progress.begin(ctx, j.target.path)
	o, inTime := c.analyseInTime(j)
	accepted := c.workspace.finish(j, func(d *document) {
		if inTime {
			d.accept(o, time.Since(started))
		} else {
			d.slow = true
		}
	})
	if accepted && inTime {
		c.publish(ctx)
		c.watcher.add(o, started)
	}
	endProgress()
	// An edit after a preview does not show that the user types faster than answers come.
	if !accepted && !j.afterPreview {
		c.awaitPause(ctx)
	}
}

func (c *checker) publish(ctx context.Context) {
	documents, _ := c.workspace.state()
	c.publisher.publish(ctx, documents)
}

func (c *checker) analyseInTime(j job) (o *outcome, inTime bool) {
	if j.scope == wholeIfQuick {
		var cancel context.CancelFunc
		j.ctx, cancel = context.WithTimeout(j.ctx, previewAfter)
		defer cancel()
	}
	o = c.analyse(j)
	o.preview = j.scope == fileAlone
	return o, j.ctx.Err() == nil
}

func (c *checker) analyse(j job) (o *outcome) {
	text := newSnapshot(j.buffers, c.publisher.editor.unit)
	defer func() {
		if defect := recover(); defect != nil {
			o = abortedOutcome(text, fmt.Errorf("a defect in omplint stopped the analysis: %v", defect))
		}
	}()
	// Saved files are left out of the overlay so that the cache on disk serves them.
	unsaved := slices.DeleteFunc(slices.Clone(j.buffers), func(b buffer) bool { return !b.unsaved() })
	result, err := c.session.Check(j.ctx, driver.Request{
		Paths:       []string{j.target.path},
		Overlay:     overlay(unsaved),
		Changed:     j.scope != fileAlone,
		FirstLook:   j.scope == fileAlone,
		Effects:     true,
		NotesByFile: true,
	})
	if err != nil {
		return abortedOutcome(text, err)
	}
	return newOutcome(text, result)
}

func (c *checker) awaitPause(ctx context.Context) {
	for {
		_, updated := c.workspace.state()
		select {
		case <-updated:
		case <-ctx.Done():
			return
		case <-time.After(typingPause):
			return
		}
	}
}
