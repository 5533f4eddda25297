package generate

import "slices"

func (e *editor) loop(kind stmtKind) *stmt {
	s := &stmt{kind: kind, op: pick(e.random, fill, scale, scale, accumulate, stencil, check), extent: whole(), salt: e.salt()}
	s.dst, s.src = e.twoArrays()
	s.teams = kind == kernel && !e.chance(3)
	if s.op == stencil {
		s.extent = extent{one, last}
	} else if e.chance(4) {
		s.extent = pick(e.random, extent{zero, half}, extent{half, end}, extent{one, last}, extent{one, end}, extent{zero, last})
	}
	return s
}

// needs lists the maps that a loop needs when nothing is present.
func (s *stmt) needs() []item {
	var items []item
	if s.op != fill {
		read := item{variable: s.src, extent: s.extent, kind: to}
		if s.op == stencil {
			read.extent = whole()
		}
		items = append(items, read)
	}
	switch s.op {
	case check:
	case accumulate:
		items = append(items, item{variable: s.dst, extent: s.extent, kind: tofrom})
	default:
		items = append(items, item{variable: s.dst, extent: s.extent, kind: from})
	}
	return items
}

func (e *editor) mappingKernel() *stmt {
	s := e.loop(kernel)
	s.items = e.withMesh(s.needs())
	return s
}

// updates makes the directive that moves what a loop reads, or else what it writes, in one direction.
func updates(s *stmt, reads bool, direction mapType) []*stmt {
	var items []item
	for _, it := range s.needs() {
		if reads && it.kind.copiesIn() || !reads && it.kind.copiesOut() {
			it.kind = direction
			items = append(items, it)
		}
	}
	if len(items) == 0 {
		return nil
	}
	return []*stmt{{kind: update, items: items}}
}

// work is a loop with or without the transfers that it may need.
func (e *editor) work() []*stmt {
	if e.chance(3) {
		s := e.mappingKernel()
		if e.chance(2) {
			for i := range s.items {
				s.items[i].always = s.items[i].variable != mesh
			}
		}
		return []*stmt{s}
	}
	s := e.loop(pick(e.random, hostLoop, kernel))
	fetch, publish := from, to
	if s.kind == kernel {
		fetch, publish = to, from
	}
	block := []*stmt{s}
	if e.chance(2) {
		block = append(updates(s, true, fetch), s)
	}
	if e.chance(2) {
		block = append(block, updates(s, false, publish)...)
	}
	return block
}

func (e *editor) insert(block ...*stmt) { e.insertAt(e.nearOffload(), block...) }

func (e *editor) insertAt(at place, block ...*stmt) {
	at.index += e.random.IntN(2)
	at.replace(0, block...)
}

func (e *editor) insertWork() { e.insert(e.work()...) }

func (e *editor) insertSwap() {
	if a, b := e.twoArrays(); e.arrays[a] == heap && e.arrays[b] == heap {
		e.insert(&stmt{kind: swap, dst: a, src: b})
	}
}

// insertCall calls a helper once more. Doing so from main alone rules recursion out.
func (e *editor) insertCall() {
	at := e.nearOffload()
	if len(e.helpers) == 0 || at.inHelper {
		return
	}
	s := &stmt{kind: call, helper: e.random.IntN(len(e.helpers))}
	if a, b := e.twoArrays(); !e.inMesh(a) && !e.inMesh(b) {
		s.dst, s.src = a, b
	}
	e.insertAt(at, s)
}

// wrap replaces a few neighbouring statements by what around makes of them.
func (e *editor) wrap(around func(body []*stmt) []*stmt) {
	at := e.nearOffload()
	stop := min(len(*at.block), at.index+1+e.random.IntN(4))
	at.index = max(0, at.index-e.random.IntN(2))
	body := slices.Clone((*at.block)[at.index:stop])
	at.replace(len(body), around(body)...)
}

func (e *editor) wrapInRepeat() {
	e.wrap(func(body []*stmt) []*stmt {
		return []*stmt{{kind: repeat, trips: pick(e.random, 0, 0, 2, 3, 10), body: body}}
	})
}

func (e *editor) wrapInBranch() {
	e.wrap(func(body []*stmt) []*stmt {
		s := &stmt{kind: branch, when: pick(e.random, fast, verbose), body: body}
		if e.chance(3) {
			s.orElse = e.work()
		}
		return []*stmt{s}
	})
}

func (e *editor) extractHelper() {
	if e.chance(3) { // a helper that only sets a mapping up, or takes it down
		if at, ok := e.somewhere(func(s *stmt) bool { return s.kind >= enter && s.kind <= update }); ok {
			at.replace(1, e.newHelper([]*stmt{at.stmt()})...)
		}
		return
	}
	e.wrap(e.newHelper)
}

// newHelper uses the room that clone leaves in helpers, since the place being edited may point into that slice.
func (e *editor) newHelper(body []*stmt) []*stmt {
	e.helpers = append(e.helpers, body)
	return []*stmt{{kind: call, helper: len(e.helpers) - 1}}
}

// hoist makes the maps of a data region around body, and often takes their own maps from its kernels.
func (e *editor) hoist(body []*stmt) []item {
	var items []item
	for _, v := range e.uses(body).variables {
		if v != mesh && !e.chance(8) {
			kind := pick(e.random, tofrom, tofrom, tofrom, tofrom, to, to, from, alloc)
			items = append(items, item{variable: v, extent: whole(), kind: kind})
		}
	}
	if items = e.withMesh(items); !e.chance(3) {
		hoisted := stmt{items: items}
		for _, at := range e.places(&body) {
			if s := at.stmt(); s.kind == kernel {
				s.items = slices.DeleteFunc(s.items, func(it item) bool { return hoisted.item(it.variable) != nil })
			}
		}
	}
	return items
}

func (e *editor) wrapInRegion() {
	e.wrap(func(body []*stmt) []*stmt {
		if items := e.hoist(body); len(items) > 0 {
			return []*stmt{{kind: region, items: items, body: body}}
		}
		return body
	})
}

func (e *editor) wrapInEnterExit() {
	e.wrap(func(body []*stmt) []*stmt {
		in, out := &stmt{kind: enter}, &stmt{kind: exit}
		for _, it := range e.hoist(body) {
			entering, leaving := it, it
			entering.kind, leaving.kind = alloc, pick(e.random, release, remove)
			if it.kind.copiesIn() {
				entering.kind = to
			}
			if it.kind.copiesOut() {
				leaving.kind = from
			}
			in.items, out.items = append(in.items, entering), append(out.items, leaving)
		}
		if len(in.items) == 0 {
			return body
		}
		if e.chance(4) {
			in.when = pick(e.random, fast, verbose)
			out.when = in.when
		}
		return slices.Concat([]*stmt{in}, body, []*stmt{out})
	})
}
