// Package prune cuts system headers down to what the user's code can reach. Parsing them, and
// instantiating their templates, is most of what a compiler's syntax check does, and omplint needs
// only the declarations that the user's code names, and those that these name in turn.
//
// It goes by names alone, ignoring namespaces and overloading, and so keeps more than is needed.
// Where it keeps too little Clang reports an error, and the caller parses the unit whole.
package prune

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
)

type pruner struct {
	cplusplus  bool
	namespaces []scope // those that are open
	symbols    map[string]*symbol
	declared   []*use // in the order in which they were first waited for
	woken      []*declaration
	failed     bool
}

// implicit holds the names that the language uses without their being written.
const implicit = `initializer_list begin end get tuple_size tuple_element .type .value type_info align_val_t nothrow_t
	strong_ordering weak_ordering partial_ordering .less .equal .equivalent .greater .unordered .__impl
	coroutine_traits coroutine_handle .promise_type .from_address .await_ready .await_suspend .await_resume
	__cudaPushCallConfiguration __hipPushCallConfiguration cudaLaunchDevice cudaGetParameterBuffer`

// Each of libstdc++'s unique_ptrs holds a tuple, which costs more to instantiate than all else in
// it. Two members have the same layout.
const (
	pointerHolder    = "__uniq_ptr_impl"
	pointerAsTuple   = "tuple<pointer, _Dp> _M_t;"
	pointerAsMembers = "[[__no_unique_address__]] _Dp _M_d; pointer _M_t;"
)

func newPruner(cplusplus bool) *pruner {
	const usualNames = 4096
	return &pruner{cplusplus: cplusplus, symbols: make(map[string]*symbol, usualNames)}
}

// System returns the pieces with less system code, and false if it does not understand that code.
func System(pieces []align.Piece, cplusplus bool) ([]align.Piece, Selection, bool) {
	p := newPruner(cplusplus)
	atNamespaceScope := p.readUserCode(pieces)
	for _, sym := range p.symbols {
		sym.global.byUser, sym.member.byUser = sym.global.wanted, sym.member.wanted
	}
	if cplusplus {
		p.wantText(implicit)
	}
	declarations, systemPieces := make([][]*declaration, len(pieces)), 0
	for i, piece := range pieces {
		if piece.Kind != align.System {
			continue
		}
		if systemPieces++; atNamespaceScope[systemPieces-1] {
			declarations[i] = p.split(piece.Text, scope{})
			p.offer(declarations[i])
		}
	}
	for len(p.woken) > 0 && !p.failed {
		d := p.woken[len(p.woken)-1]
		p.woken = p.woken[:len(p.woken)-1]
		p.consider(d)
	}
	pruned := slices.Clone(pieces)
	for i, list := range declarations {
		if list != nil {
			var text strings.Builder
			write(&text, list)
			pruned[i].Text = text.String()
		}
	}
	return pruned, p.selection(atNamespaceScope), !p.failed
}

// readUserCode marks the names in the user's code as wanted, and says of each System piece whether it stands
// at namespace scope. One that does not, such as a list of enumerators, counts as the user's.
func (p *pruner) readUserCode(pieces []align.Piece) (atNamespaceScope []bool) {
	var braces nesting
	for _, piece := range pieces {
		braces.follow(piece)
		p.wantTokens(piece.Tokens)
		if piece.Kind == align.System {
			if atNamespaceScope = append(atNamespaceScope, braces.atNamespaceScope()); !braces.atNamespaceScope() {
				p.wantText(piece.Text)
			}
		}
	}
	return atNamespaceScope
}

// nesting holds, for each of the user's open braces, whether it is that of a namespace.
type nesting []bool

func (n *nesting) follow(piece align.Piece) {
	for i, ts := 0, piece.Tokens; i < len(ts) && piece.Kind == align.Code; i++ {
		if ts[i].Text == "{" {
			*n = append(*n, ts.At(i-1) == "namespace" || ts.At(i-2) == "namespace" || ts.At(i-2) == "extern")
		} else if ts[i].Text == "}" && len(*n) > 0 {
			*n = (*n)[:len(*n)-1]
		}
	}
}

func (n nesting) atNamespaceScope() bool { return !slices.Contains(n, false) }

// offer takes the declarations of a scope that is kept.
func (p *pruner) offer(declarations []*declaration) {
	for _, d := range declarations {
		needed := len(d.names) == 0
		for _, name := range d.names {
			needed = p.await(p.use(name, d.isMember), d) || needed
		}
		if needed {
			p.woken = append(p.woken, d)
		}
	}
}

// consider keeps a declaration whose name is wanted, or has it wait for a guard.
func (p *pruner) consider(d *declaration) {
	if d.kept {
		return
	}
	var ts tokens
	var sh shape
	if d.output == "" {
		ts = tokensOf(d.text)
		sh = shapeOf(ts)
	}
	if !d.examined {
		d.examined, d.guards = true, p.guardsOf(d, ts, sh)
	}
	for _, guard := range d.guards {
		if !p.await(p.use(guard, false), d) {
			return
		}
	}
	d.kept = true
	if d.output == "" {
		p.keep(d, ts, sh)
	}
}

func (p *pruner) keep(d *declaration, ts tokens, sh shape) {
	switch {
	case sh.kind == class && p.cplusplus:
		body := ts[sh.group]
		d.output, d.tail = d.text[:body.begin+1], d.text[body.end()-1:]
		in := scope{standard: d.scope.standard, class: "-", template: d.scope.template || sh.template}
		if sh.name >= 0 {
			in.class = ts[sh.name].text
		}
		d.members = p.split(body.text[1:len(body.text)-1], in)
		p.offer(d.members)
		p.wantText(d.tail)
	case sh.kind == function && d.hasBody:
		d.output = definition(d, ts, sh)
	case d.scope.class == pointerHolder && strings.Join(strings.Fields(d.text), " ") == pointerAsTuple:
		d.output = pointerAsMembers
	default:
		d.output = d.text
	}
	// A member's name does not call for the free functions of that name.
	if name := ts[max(0, sh.name)]; sh.kind == function && d.isMember && name.end() <= len(d.output) {
		p.want(p.use(name.text, true))
		p.wantText(d.output[:name.begin])
		p.wantText(d.output[name.end():])
	} else {
		p.wantText(d.output)
	}
}

func write(text *strings.Builder, declarations []*declaration) {
	for _, d := range declarations {
		if d.kept {
			text.WriteString(d.output)
			text.WriteByte('\n')
			write(text, d.members)
			text.WriteString(d.tail)
			if d.tail != "" {
				text.WriteByte('\n')
			}
		}
	}
}
