package generate

import "slices"

// wellFormed holds unless an edit has named an array outside all visits of a program with a
// container, has nested visits, has put a data region into a lambda, has tested a step outside
// the loop that counts it, or has left the mesh without members. u is what main uses.
func (p *Program) wellFormed(u uses) bool {
	emptyMesh := p.usesMesh(u) && len(p.members(u)) == 0
	return !u.step && !emptyMesh && p.inScope(p.main, p.design.container == noContainer)
}

// inScope checks a block that either has an element's arrays at hand, or else the container.
func (p *Program) inScope(block []*stmt, hasElement bool) bool {
	for _, s := range block {
		var ok bool
		switch s.kind {
		case visit:
			ok = !hasElement && p.inScope(s.body, true)
		case call:
			ok = (hasElement || s.dst == s.src) && p.inScope(p.helpers[s.helper], hasElement)
		default:
			ok = (hasElement || len(s.items)+len(s.operands()) == 0) && p.inScope(s.body, hasElement) && p.inScope(s.orElse, hasElement)
		}
		if !ok || s.isLambda() && hasRegion(s.body) {
			return false
		}
	}
	return true
}

// needsContainer holds for a block with a visit.
func (p *Program) needsContainer(block []*stmt) bool { return !p.inScope(block, true) }

func (s *stmt) isLambda() bool {
	return s.kind == callback && s.caller != functionTable || s.kind == repeat && s.style == byForEach
}

// hasRegion does not look into helpers. Clang 22 miscompiles a target data region in a lambda: its
// body gets wrong addresses for the captured variables.
func hasRegion(block []*stmt) bool {
	return slices.ContainsFunc(block, func(s *stmt) bool { return s.kind == region || hasRegion(s.body) || hasRegion(s.orElse) })
}
