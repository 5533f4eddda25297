package worker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// Death says that a worker died during a job.
type Death struct {
	How    string
	Killed bool // by another's SIGKILL
}

func (d *Death) Error() string { return "a worker died: " + d.How }

// The other ways in which a call fails, beside a worker's not starting.
var (
	ErrTimeout = errors.New("the job took too much processor time")
	ErrStalled = errors.New("the job waited too long")
	ErrClosed  = errors.New("the workers have been shut down")
)

// grace is how long a cancelled job may go on. Most end within it, and so the worker stays warm.
const grace = 2 * time.Second

// Pool starts workers as they are needed. It is safe for concurrent use.
type Pool[Request, Response any] struct {
	limit time.Duration
	slots chan struct{}

	mu        sync.Mutex
	all, idle []*process
	closed    bool
}

// NewPool returns a pool of at most size workers, with a limit on the processor time of one job.
// That counts the programs that the worker runs, too.
func NewPool[Request, Response any](size int, limit time.Duration) *Pool[Request, Response] {
	return &Pool[Request, Response]{limit: limit, slots: make(chan struct{}, size)}
}

// Call has a worker answer the request, which must not change afterwards.
func (p *Pool[Request, Response]) Call(ctx context.Context, request *Request) (*Response, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	response, done := new(Response), make(chan error, 1)
	go func() {
		defer func() { <-p.slots }()
		done <- p.run(ctx, request, response)
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return response, err
		}
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}

func (p *Pool[Request, Response]) run(ctx context.Context, request *Request, response *Response) error {
	for {
		w, fresh, err := p.take()
		if err != nil {
			return err
		}
		err = p.exchange(ctx, w, request, response)
		p.giveBack(w, err == nil)
		// A used worker may have died before this job, or because of an earlier one.
		if fresh || !errors.As(err, new(*Death)) {
			return err
		}
	}
}

func (p *Pool[Request, Response]) exchange(ctx context.Context, w *process, request *Request, response *Response) error {
	done := make(chan error, 1)
	go func() {
		err := w.requests.Encode(request)
		if err == nil {
			err = w.answers.Decode(response)
		}
		done <- err
	}()
	m, cancelled := meter{limit: p.limit}, ctx.Done()
	var graceOver <-chan time.Time
	for {
		select {
		case <-cancelled:
			graceOver, cancelled = time.After(grace), nil
		case <-graceOver:
			w.end()
			return ctx.Err()
		case <-time.After(m.interval()):
			if err := m.read(usageOf(w.cmd.Process.Pid)); err != nil {
				w.end()
				return err
			}
		case err := <-done:
			if err == nil {
				return nil
			}
			if w.end(); p.isClosed() {
				return ErrClosed
			}
			return w.death(err)
		}
	}
}

func (p *Pool[Request, Response]) isClosed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closed
}

func (p *Pool[Request, Response]) take() (w *process, fresh bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, false, ErrClosed
	}
	if n := len(p.idle); n > 0 {
		w, p.idle = p.idle[n-1], p.idle[:n-1]
		return w, false, nil
	}
	if w, err = start(); err == nil {
		p.all = append(p.all, w)
	}
	return w, true, err
}

func (p *Pool[Request, Response]) giveBack(w *process, alive bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if alive {
		p.idle = append(p.idle, w)
	} else {
		p.all = slices.DeleteFunc(p.all, func(other *process) bool { return other == w })
	}
}

// Rest ends the idle workers, without waiting for them. A later call starts new ones.
func (p *Pool[Request, Response]) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	go endAll(p.idle) // they stay among all, so that Close waits for them
	p.idle = nil
}

// Close ends all workers, the busy ones too.
func (p *Pool[Request, Response]) Close() {
	p.mu.Lock()
	all := p.all
	p.all, p.closed = nil, true
	p.mu.Unlock()
	endAll(all)
}

func endAll(workers []*process) {
	var ending sync.WaitGroup
	for _, w := range workers {
		ending.Go(w.end)
	}
	ending.Wait()
}
