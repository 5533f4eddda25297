package driver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"weak"

	"omplint/frontend"
	"omplint/internal/cache"
	"omplint/internal/ir"
	"omplint/internal/ir/codec"
	"omplint/internal/model"
)

// A unit is a parsed job. If its outline came from the cache, its IR is left there until needed.
type unit struct {
	outline
	key     frontend.Key
	decoded *ir.Unit
	packed  []byte

	// inUse lets the programs that have the unit share one copy, for as long as any of them holds it.
	loading sync.Mutex
	inUse   weak.Pointer[ir.Unit]
}

// held returns the IR if it is in memory. The caller holds loading.
func (u *unit) held() *ir.Unit { return cmp.Or(u.decoded, u.inUse.Value()) }

// parse fails only if no file at all can be parsed.
func (r *run) parse(jobs []*job) error {
	if err := r.parseAsCommanded(jobs); err != nil {
		return err
	}
	return r.parseInOtherLanguage(jobs)
}

func (r *run) parseAsCommanded(jobs []*job) error {
	pending, err := r.recall(jobs)
	if err != nil {
		return err
	}
	if len(pending) > 0 {
		go model.Standard() // which the analysis is going to need, while this process only waits
	}
	err = r.inParallel(Parsing, len(pending), func(i int) {
		pending[i].err = guarded(func() error { return r.parseJob(pending[i]) })
	})
	for _, j := range pending {
		if failure, ok := errors.AsType[*frontend.Error](j.err); ok && failure.Kind == frontend.NoClang {
			return failure
		}
	}
	return err
}

func (r *run) unitsByKey() map[frontend.Key]*unit {
	units := map[frontend.Key]*unit{}
	for _, j := range parsedOf(r.jobs) {
		units[j.unit.key] = j.unit
	}
	return units
}

// recall takes the outlines of unchanged files from the cache, and returns the other jobs.
func (r *run) recall(jobs []*job) ([]*job, error) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.err != nil || j.unit != nil })
	byParser := map[*frontend.Frontend][]*job{}
	for _, j := range jobs {
		var err error
		if j.parser, err = r.session.frontend(j.project.config.Limits); err != nil {
			return nil, err
		}
		byParser[j.parser] = append(byParser[j.parser], j)
	}
	for parser, group := range byParser {
		var commands []frontend.Command
		for _, j := range group {
			commands = append(commands, j.command)
		}
		for i, key := range parser.Keys(commands, r.overlay) {
			if group[i].unit = r.known[key]; group[i].unit != nil || key == (frontend.Key{}) {
				continue
			}
			if known, ok := r.session.outlines.get(group[i].outlineKey(key)); ok {
				group[i].unit = &unit{outline: known, key: key}
			}
		}
	}
	return slices.DeleteFunc(jobs, func(j *job) bool { return j.unit != nil }), nil
}

func (j *job) outlineKey(unit frontend.Key) memoKey {
	return memoKey{cache.NewKey("outline", j.parser.Portable(unit).String()), j.checkout()}
}

// maxDecodedUnits is the most units that a run holds decoded while it parses the others. Past it
// each is packed, so that memory follows the largest program and not the number of programs.
const maxDecodedUnits = 64

func (r *run) parseJob(j *job) error {
	parsed, key, err := j.parser.Load(r.ctx, j.command, r.overlay)
	// Nothing says in which language a lone ".h" file is written.
	if languageOf(j.path) == plainHeader && j.entry == nil && j.firstFailure == nil && mayBeOtherLanguage(err) {
		j.command.Args = append(j.command.Args, "-x", "c++")
		parsed, key, err = j.parser.Load(r.ctx, j.command, r.overlay)
	}
	if err != nil {
		return err
	}
	j.unit = &unit{outline: outlineOf(parsed), key: key}
	r.session.outlines.put(j.outlineKey(key), j.unit.outline)
	r.session.units.put(memoKey{digest: key}, parsed)
	if len(r.jobs) <= maxDecodedUnits || r.options.KeepUnits {
		j.unit.decoded = parsed
	} else {
		j.unit.packed = codec.Encode(parsed)
	}
	return nil
}

// load returns a parsed job's IR, and its key, which is new if the file changed during the run.
func (r *run) load(j *job) (*ir.Unit, frontend.Key, error) {
	u := j.unit
	u.loading.Lock()
	defer u.loading.Unlock()
	if held := u.held(); held != nil {
		return held, u.key, nil
	}
	loaded, key, err := r.decode(j)
	if err == nil && key == u.key {
		u.inUse = weak.Make(loaded)
	}
	return loaded, key, err
}

func (r *run) decode(j *job) (loaded *ir.Unit, key frontend.Key, err error) {
	key = j.unit.key
	if j.unit.packed != nil {
		loaded, err = codec.Decode(j.unit.packed)
		return loaded, key, err
	}
	if loaded = r.storedUnit(j); loaded != nil {
		return loaded, key, nil
	}
	if loaded, key, err = j.parser.Load(r.ctx, j.command, r.overlay); err == nil {
		r.session.units.put(memoKey{digest: key}, loaded)
	}
	return loaded, key, err
}

// storedUnit returns a job's unit from the session or the cache, or nil if it would have to be parsed again.
func (r *run) storedUnit(j *job) *ir.Unit {
	key := memoKey{digest: j.unit.key}
	stored, isKept := r.session.units.get(key)
	if !isKept {
		if stored = j.parser.Stored(j.unit.key); stored != nil {
			r.session.units.put(key, stored)
		}
	}
	return stored
}

// errInternal marks a defect of omplint's own.
var errInternal = errors.New("internal error")

// guarded turns a panic into an error, so that a defect costs one file or program and one message.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errInternal, cause)
		}
	}()
	return work()
}

// included returns the names of the files that the parsed sources include.
func (r *run) included() map[string]bool {
	included := map[string]bool{}
	for _, j := range r.jobs {
		if j.unit != nil {
			for _, path := range j.unit.Includes {
				if name := r.names.of(path); name != j.name {
					included[name] = true
				}
			}
		}
	}
	return included
}

// planLoneHeaders adds and returns jobs for the requested headers that no source brought in.
func (r *run) planLoneHeaders() []*job {
	first, included := len(r.jobs), r.included()
	// A header whose includer failed is covered by that failure.
	for _, j := range r.jobs {
		if j.err != nil && slices.ContainsFunc(r.targets, func(t *target) bool { return languageOf(t.path).isHeader() }) {
			for _, name := range r.reach(j.command) {
				included[name] = included[name] || !r.isTolerated(j) || !r.needsOwnAnswer(name)
			}
		}
	}
	for _, t := range r.targets {
		if !languageOf(t.path).isHeader() || included[t.name] {
			continue
		}
		switch c := unlistedChoice(t.path, t.project, wanted); {
		case r.insistsOn(t) || r.interestOf(c) > nothingToCheck:
			c.optional = !r.insistsOn(t)
			r.addLinkSet(linkSet{}, []*choice{c})
		case t.named:
			r.skip(t.name, skipReasonFor(t.project))
		}
	}
	return r.jobs[first:]
}

// needsOwnAnswer reports whether a header is worth trying alone when only a warning tells of its
// includer's failure: the user named it, or it is plain C or C++ with asynchronous work.
func (r *run) needsOwnAnswer(name string) bool {
	t := r.targetsByName[name]
	return t != nil && (r.insistsOn(t) ||
		languageOf(name) == plainHeader && r.interestOf(unlistedChoice(t.path, t.project, wanted)) >= callsAsyncAPI)
}

func parsedOf(jobs []*job) []*job {
	return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.unit == nil })
}
