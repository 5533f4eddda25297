package prune

// A guard of a declaration is a type without which it cannot apply. Nobody can have a
// std::valarray unless some needed declaration names it, so until one does there is no need for
// "abs(const valarray<T>&)", for an operator on valarrays or for "hash<valarray<T>>".

func (p *pruner) guardsOf(d *declaration, ts tokens, sh shape) []string {
	if sh.name < 0 {
		return nil
	}
	var guards []string
	if owner := qualifier(ts, sh.name); p.isType(owner) && ts.at(sh.start) != "typedef" {
		guards = append(guards, owner)
	}
	isOperator := ts[sh.name].text == "operator"
	if end := ts.afterAngles(sh.name + 1); end > sh.name+1 && !isOperator && sh.start > 0 {
		guards = p.addGuards(guards, ts[sh.name+2:end-1], true)
	}
	// A using declaration needs some overload, which in these places may well be the only one.
	if d.scope.class == "" && (isOperator && d.scope.depth == 0 || !isOperator && d.scope.depth > 1) {
		return guards
	}
	// An argument of another type could be converted to a parameter that is not deduced. That
	// seldom happens with a free operator, and the unit is parsed whole if it does.
	if isFree := d.scope.class == ""; sh.kind == function && (sh.template || isOperator && isFree) {
		guards = p.addGuards(guards, inside(ts[sh.group].text), isOperator && isFree)
	}
	return guards
}

// addGuards adds the class template that each of a list of parameters or arguments is an instance
// of, and if plain is set the other classes and enumerations too.
func (p *pruner) addGuards(guards []string, list tokens, plain bool) []string {
	for _, ts := range list.list() {
		i := 0
		for ts.at(i) == "const" || ts.at(i) == "volatile" || ts.at(i) == "::" || ts.at(i+1) == "::" && !p.isType(ts.at(i)) {
			i++
		}
		if !p.isType(ts.at(i)) || ts.has("=") {
			continue
		}
		// The last argument of a list loses its ">" if that was half of a ">>".
		end, isInstance := ts.afterAngles(i+1), ts.at(i+1) == "<"
		if ts.at(end) != "::" && (plain || isInstance) && (end > i+1 || !isInstance || !ts[i:].has("::")) {
			guards = append(guards, ts[i].text)
		}
	}
	return guards
}
