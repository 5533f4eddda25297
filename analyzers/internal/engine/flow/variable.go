package flow

import "omplint/internal/ir"

// Variable is a local or else a global.
type Variable struct {
	Local  *ir.Local
	Global *ir.Global
}

// VariableAt returns the variable that an address expression names, if it names one.
func VariableAt(addr ir.Expr) Variable {
	if addr, ok := addr.(*ir.GlobalAddr); ok {
		return Variable{Global: addr.Global}
	}
	return Variable{Local: localAt(addr)}
}

func localAt(addr ir.Expr) *ir.Local {
	if addr, ok := addr.(*ir.LocalAddr); ok {
		return addr.Local
	}
	return nil
}

// IsValid reports whether v is a variable.
func (v Variable) IsValid() bool { return v != Variable{} }

// Type returns the variable's type.
func (v Variable) Type() *ir.Type {
	if v.Local != nil {
		return v.Local.Type
	}
	return v.Global.Type
}

// Address returns the expression for the variable's address.
func (v Variable) Address() ir.Expr {
	if v.Local != nil {
		return &ir.LocalAddr{Local: v.Local}
	}
	return &ir.GlobalAddr{Global: v.Global}
}

// RootOf returns the variable from which an address is reached.
func RootOf(e ir.Expr) Variable {
	switch e := e.(type) {
	case *ir.Load:
		return RootOf(e.Addr)
	case *ir.Member:
		return RootOf(e.Base)
	case *ir.Index:
		return RootOf(e.Base)
	}
	return VariableAt(e)
}
