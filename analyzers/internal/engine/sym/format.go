package sym

import (
	"slices"
	"strconv"
	"strings"
)

// Spell writes v in the names of its atoms, or returns "" if one has none.
func (v *Poly) Spell() string {
	text, _ := v.Format(func(a *Atom) string { return a.Name })
	return text
}

// Format writes v as a C expression. It fails if name gives "" for an atom that it needs.
func (v *Poly) Format(name func(*Atom) string) (string, bool) {
	var text strings.Builder
	add := func(coef int64, factors []string) {
		switch {
		case coef < 0 && text.Len() == 0:
			text.WriteString("-")
		case coef < 0:
			text.WriteString(" - ")
		case text.Len() > 0:
			text.WriteString(" + ")
		}
		if coef = max(coef, -coef); coef != 1 || len(factors) == 0 {
			factors = slices.Insert(factors, 0, strconv.FormatInt(coef, 10))
		}
		text.WriteString(strings.Join(factors, " * "))
	}
	for _, positive := range [...]bool{true, false} {
		for _, t := range v.Terms {
			if t.Coef > 0 != positive {
				continue
			}
			factors := make([]string, len(t.Atoms))
			for i, a := range t.Atoms {
				if factors[i] = a.format(name); factors[i] == "" {
					return "", false
				}
			}
			add(t.Coef, factors)
		}
	}
	if v.Const != 0 || v.IsConst() {
		add(v.Const, nil)
	}
	return text.String(), true
}

func (a *Atom) format(name func(*Atom) string) string {
	if text := name(a); text != "" || a.Kind != Operation || a.depth > maxDepth {
		return text
	}
	operand := func(v Value) string {
		text, _ := v.Format(name)
		if strings.Contains(text, " ") {
			return "(" + text + ")"
		}
		return text
	}
	if x, y := operand(a.X), operand(a.Y); x != "" && y != "" {
		return "(" + x + " " + a.Op.String() + " " + y + ")"
	}
	return ""
}

// String is for debugging: atoms with no name show as their IDs.
func (v *Poly) String() string {
	if v == nil {
		return "?"
	}
	text, _ := v.Format(func(a *Atom) string { return a.Name + "#" + strconv.Itoa(int(a.ID)) })
	return text
}
