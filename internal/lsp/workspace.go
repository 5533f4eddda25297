package lsp

import (
	"context"
	"slices"
	"sync"

	"go.lsp.dev/uri"
)

// workspace holds the open documents. It is safe for concurrent use.
type workspace struct {
	// wake tells the checker that documents were opened, changed or closed.
	wake chan struct{}

	mu        sync.Mutex
	documents []document // the one touched last comes first
	// abandon cancels the job under way, which is for the document at analysing.
	abandon   context.CancelFunc
	analysing uri.URI
	// updated is closed, and replaced, whenever documents change.
	updated chan struct{}
}

func newWorkspace() *workspace {
	return &workspace{wake: make(chan struct{}, 1), abandon: func() {}, updated: make(chan struct{})}
}

// update runs change under the lock and tells all who wait.
func (w *workspace) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	close(w.updated)
	w.updated = make(chan struct{})
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// state returns a copy of the documents, and a channel that is closed once it is out of date.
func (w *workspace) state() ([]document, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.documents), w.updated
}

func (w *workspace) open(b buffer) {
	w.update(func() {
		w.take(b.uri)
		w.documents = slices.Insert(w.documents, 0, document{buffer: b, stale: true})
		if b.unsaved() {
			w.edited(b)
		}
	})
}

func (w *workspace) change(target uri.URI, version int32, edit func(text []byte) []byte) {
	w.update(func() {
		if d, ok := w.take(target); ok {
			d.version, d.text, d.stale = version, edit(d.text), true
			w.documents = slices.Insert(w.documents, 0, d)
			w.edited(d.buffer)
		}
	})
}

func (w *workspace) close(target uri.URI) {
	w.update(func() {
		if d, ok := w.take(target); ok && d.unsaved() {
			w.edited(d.buffer)
		}
	})
}

// retryFailures gives another try to what failed for a cause that no watched file shows, such as
// a header that the build had not generated yet.
func (w *workspace) retryFailures() { w.invalidate((*outcome).failed) }

func (w *workspace) invalidate(outdated func(*outcome) bool) {
	w.update(func() { w.markStale(outdated) })
}

func (w *workspace) take(target uri.URI) (d document, ok bool) {
	i := indexOf(w.documents, target)
	if i < 0 {
		return document{}, false
	}
	if target == w.analysing {
		w.abandon()
	}
	d = w.documents[i]
	w.documents = slices.Delete(w.documents, i, i+1)
	return d, true
}

func (w *workspace) edited(b buffer) {
	w.abandon()
	w.markStale(func(o *outcome) bool { return o.dependsOn(b) })
}

func (w *workspace) markStale(outdated func(*outcome) bool) {
	for i := range w.documents {
		d := &w.documents[i]
		d.stale = d.stale || outdated(d.last)
	}
}

// job is the analysis of one document. Any edit cancels it.
type job struct {
	ctx     context.Context
	target  buffer
	scope   scope
	buffers []buffer
	// afterPreview says that the editor already has diagnostics for this version.
	afterPreview bool
}

// nextJob picks the stale document that was touched last, or else one that has only a preview.
func (w *workspace) nextJob(ctx context.Context) (j job, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := slices.IndexFunc(w.documents, func(d document) bool { return d.stale })
	if i < 0 {
		i = slices.IndexFunc(w.documents, func(d document) bool { return d.last.preview })
	}
	if i < 0 {
		return job{}, false
	}
	d := w.documents[i]
	ctx, w.abandon = context.WithCancel(ctx)
	w.analysing = d.uri
	return job{ctx, d.buffer, d.nextScope(), buffersOf(w.documents), !d.stale}, true
}

// finish hands a job's document to record, unless an edit overtook the job.
func (w *workspace) finish(j job, record func(*document)) (accepted bool) {
	w.update(func() {
		if accepted = j.ctx.Err() == nil; accepted {
			record(&w.documents[indexOf(w.documents, j.target.uri)])
		}
		w.abandon()
	})
	return accepted
}

func indexOf(documents []document, target uri.URI) int {
	return slices.IndexFunc(documents, func(d document) bool { return d.uri == target })
}

func buffersOf(documents []document) []buffer {
	buffers := make([]buffer, len(documents))
	for i, d := range documents {
		buffers[i] = d.buffer
	}
	return buffers
}
