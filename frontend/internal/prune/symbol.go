package prune

import (
	"strings"

	"omplint/frontend/internal/lex"
)

// symbol is what is known of one name.
type symbol struct {
	global, member use
	isType         bool // some class or enumeration at namespace scope has it
}

// use is a name, either at namespace scope or as that of a member. It is wanted once the user's code or a kept
// declaration mentions it.
type use struct {
	name           string
	isMember       bool
	wanted, byUser bool
	declared       bool
	waiting        []*declaration
}

func (p *pruner) symbol(name string) *symbol {
	sym := p.symbols[name]
	if sym == nil {
		sym = &symbol{global: use{name: name}, member: use{name: name, isMember: true}}
		p.symbols[name] = sym
	}
	return sym
}

func (p *pruner) use(name string, isMember bool) *use {
	if isMember {
		return &p.symbol(name).member
	}
	return &p.symbol(name).global
}

func (p *pruner) isType(name string) bool {
	sym := p.symbols[name]
	return sym != nil && sym.isType
}

// await reports whether a name is wanted, and if not has the declaration woken when it is.
func (p *pruner) await(u *use, d *declaration) bool {
	if !u.declared {
		u.declared, p.declared = true, append(p.declared, u)
	}
	if !u.wanted {
		u.waiting = append(u.waiting, d)
	}
	return u.wanted
}

func (p *pruner) want(u *use) {
	if !u.wanted {
		u.wanted, p.woken = true, append(p.woken, u.waiting...)
	}
}

func (p *pruner) wantTokens(ts lex.Tokens) {
	for i, t := range ts {
		p.wantToken(t.Kind, t.Text, ts.At(i-1))
	}
}

func (p *pruner) wantText(text string) {
	previous := ""
	for s := (lex.Scanner{Text: text}); s.Next(); previous = s.Word() {
		p.wantToken(s.Kind, s.Word(), previous)
	}
}

func (p *pruner) wantToken(kind lex.Kind, text, previous string) {
	suffix := ""
	switch kind {
	case lex.Identifier:
		sym := p.symbol(text)
		if p.want(&sym.member); previous != "." { // "->" may also precede the type of a result
			p.want(&sym.global)
		}
		if strings.HasSuffix(previous, `"`) {
			suffix = text
		}
	case lex.Number:
		suffix = text[strings.LastIndexAny(text, "0123456789.")+1:]
	case lex.Quoted:
		suffix = text[strings.LastIndexAny(text, `"'`)+1:]
	default:
	}
	if suffix != "" {
		p.want(p.use(literalPrefix+suffix, false))
	}
}
