package align

import "strings"

// Macro is what a whole unit did with the name of a macro.
type Macro struct {
	History History
	// Body is what follows the name in the definition.
	Body string
}

// History says how often a macro was defined.
type History uint8

// The histories.
const (
	NeverDefined History = iota
	DefinedOnce
	// Varies is a macro that was undefined or given another body, or that Clang computes.
	Varies
)

// Macro returns what is known of the macro of a name.
func (u *Unit) Macro(name string) Macro {
	switch m := u.final.macros[name]; {
	case u.final.altered[name] || m == nil && strings.HasPrefix(name, "__has_"):
		return Macro{History: Varies}
	case m != nil:
		return Macro{DefinedOnce, m.definition}
	}
	return Macro{}
}
