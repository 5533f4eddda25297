// Package frontend turns C, C++, CUDA and HIP source files into IR.
//
// Clang preprocesses a file, each OpenMP directive is parsed and replaced by ordinary code that
// holds its expressions, and libclang parses the result. That happens in worker processes, which
// are the running executable again, so its main function must call ServeWorker first.
package frontend

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"omplint/frontend/internal/llvm"
	"omplint/frontend/internal/overlay"
	"omplint/frontend/internal/worker"
	"omplint/internal/cache"
	"omplint/internal/ir"
	"omplint/internal/ir/codec"
)

// Overlay holds the text of unsaved files by their absolute paths. They need not be on disk.
type Overlay map[string][]byte

// Options configures a Frontend. The zero value of each field stands for its default.
type Options struct {
	// LibClang is the library, or the LLVM prefix that holds it. The default is $OMPLINT_LIBCLANG,
	// or else the newest that is installed. It is loaded, so it must come from the user.
	LibClang    string
	Jobs        int           // the most workers; by default one for each core
	Timeout     time.Duration // the processor time for one file
	MaxFileSize int64         // of each of the user's files, in bytes
	CacheDir    string        // by default nothing is kept on disk
	CacheSize   int64         // the bound on what CacheDir holds, in bytes
	// Editor says that unsaved files are being typed in, so that it pays to prepare for the next edit.
	Editor bool
	// NoPrune has the system headers parsed whole. That is slower, and should give the same answers.
	NoPrune bool
	// NoToolkit has omplint's own declarations of CUDA and HIP serve, unless a command names a toolkit.
	NoToolkit bool
}

// The default limits.
const (
	DefaultTimeout     = 2 * time.Minute
	DefaultMaxFileSize = 32 << 20
)

// Frontend parses files. It is safe for concurrent use.
type Frontend struct {
	options  Options
	install  llvm.Install
	workers  *worker.Pool[request, response]
	store    *store
	toolkits toolkits
}

// Open finds Clang. Workers start when they are first needed. Its error is an *Error.
func Open(options Options) (*Frontend, error) {
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.MaxFileSize = cmp.Or(options.MaxFileSize, DefaultMaxFileSize)
	install, err := findClang(cmp.Or(options.LibClang, os.Getenv("OMPLINT_LIBCLANG")))
	if err != nil {
		return nil, noClang(err)
	}
	return &Frontend{
		options:  options,
		install:  install,
		workers:  worker.NewPool[request, response](options.Jobs, options.Timeout),
		toolkits: installedToolkits(options),
		store:    newStore(cache.Open(options.CacheDir, cmp.Or(options.CacheSize, cache.DefaultLimit)), install, options),
	}, nil
}

func findClang(named string) (llvm.Install, error) {
	if named != "" {
		return llvm.ThisMachine().Named(named)
	}
	return llvm.ThisMachine().Newest()
}

// Version names the libclang in use, such as "22 (/usr/lib/llvm-22/lib/libclang-22.so.1)".
func (f *Frontend) Version() string {
	return fmt.Sprintf("%d (%s)", f.install.Major, f.install.Library)
}

// Clang returns the path of the compiler that belongs to that libclang.
func (f *Frontend) Clang() string { return f.install.Clang }

// Rest frees the memory of the idle workers.
func (f *Frontend) Rest() { f.workers.Rest() }

// Close ends the workers, removes their temporary files and trims the cache.
func (f *Frontend) Close() {
	f.workers.Close()
	f.store.disk.Trim()
}

// Parse returns the IR of one file. Its error is an *Error, or that of ctx.
func (f *Frontend) Parse(ctx context.Context, cmd Command, unsaved Overlay) (*ir.Unit, error) {
	unit, _, err := f.Load(ctx, cmd, unsaved)
	return unit, err
}

// Key is a digest of a unit: units with equal keys are equal. The zero Key is that of none.
type Key = cache.Key

// Load is Parse that also returns the unit's key.
func (f *Frontend) Load(ctx context.Context, cmd Command, unsaved Overlay) (*ir.Unit, Key, error) {
	job, files := f.job(cmd), overlay.New(unsaved)
	if err := job.check(files, f.options.MaxFileSize); err != nil {
		return nil, Key{}, err
	}
	started, view := time.Now(), f.store.memory.View(files)
	if unit, key := f.store.unit(job, view); unit != nil {
		return unit, f.store.publish(job, key), nil
	}
	last := f.store.lastRun(job, view)
	answer, err := f.workers.Call(ctx, &request{
		Install: f.install, Job: job, Unsaved: unsaved, MaxFileSize: f.options.MaxFileSize, NoPrune: f.options.NoPrune,
		Recipe: last.recipe, WantRecipe: f.store.disk != nil || len(unsaved) > 0,
		Typing: f.options.Editor && unsaved[job.File] != nil,
	})
	switch {
	case ctx.Err() != nil:
		return nil, Key{}, ctx.Err()
	case err != nil:
		return nil, Key{}, workerFailure(job.File, err, f.options.Timeout)
	case answer.Failure != nil:
		return nil, Key{}, answer.Failure
	}
	unit, err := codec.Unmarshal[ir.Unit](answer.Unit, job.checkout().Restore)
	if err != nil {
		return nil, Key{}, ownFault(job.File, err)
	}
	return unit, f.store.publish(job, f.store.keep(job, files, last, answer, started)), nil
}

// Stored returns the unit of a key, or nil if the cache does not hold it.
func (f *Frontend) Stored(key Key) *ir.Unit { return f.store.decode(f.store.originOf(key)) }

// Portable returns what a key from Load or Keys has in common with that of the same unit in another
// copy of the project.
func (f *Frontend) Portable(key Key) Key { return f.store.originOf(key).entry }

// Keys returns the key that Load would return for each command, where that is known without
// parsing, and else the zero Key. It decodes no unit and starts no worker.
func (f *Frontend) Keys(cmds []Command, unsaved Overlay) []Key {
	view := f.store.memory.View(overlay.New(unsaved))
	keys := make([]Key, len(cmds))
	for i, cmd := range cmds {
		job := f.job(cmd)
		keys[i] = f.store.publish(job, f.store.key(job, view))
	}
	return keys
}
