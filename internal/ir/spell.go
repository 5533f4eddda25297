package ir

// Spell returns the name by which an address expression reaches its storage, such as "grid->u", or "".
func Spell(e Expr) string {
	switch e := e.(type) {
	case *LocalAddr:
		return e.Local.Name
	case *GlobalAddr:
		return e.Global.Name
	case *Load:
		return Spell(e.Addr)
	case *Index:
		return Spell(e.Base)
	case *Member:
		base, link := Spell(e.Base), "."
		switch outer := e.Base.(type) {
		case *Load:
			if !outer.Type.Reference {
				link = "->"
			}
		case *Index:
			return base
		}
		if e.Name == "" {
			return base
		} else if base == "" || base == "this" {
			return e.Name
		}
		return base + link + e.Name
	}
	return ""
}

// PointerOf returns the load of the pointer that an address is computed from, or nil.
func PointerOf(addr Expr) *Load {
	switch e := addr.(type) {
	case *Index:
		return PointerOf(e.Base)
	case *Member:
		return PointerOf(e.Base)
	case *Load:
		return e
	}
	return nil
}
