package prune

import "strings"

// What a vector does with its elements and its allocator.
const (
	destroys    = "static_cast<value_type *>(0)->~value_type();"
	frees       = destroys + "get_allocator().deallocate(0, 1);"
	allocates   = frees + "get_allocator().allocate(1);"
	makes       = "(void)value_type();"
	copies      = "(void)value_type(*static_cast<const value_type *>(0));"
	moves       = "(void)value_type(static_cast<value_type &&>(*static_cast<value_type *>(0)));"
	assigns     = "*static_cast<value_type *>(0) = *static_cast<const value_type *>(0);"
	reallocates = allocates + "(void)value_type(std::move_if_noexcept(*static_cast<value_type *>(0)));"
)

// standIn returns a short body that instantiates the same members of the user's classes as the
// library's own does through many layers, or "".
func standIn(owner string, ts tokens, sh shape) string {
	name, params := ts[sh.name].text, ts[sh.group].text
	switch {
	case owner == "vector" && name == "emplace_back":
		last := reallocates
		if ts.has("constexpr") { // which must have a return statement
			last += "return back();"
		}
		return construction("value_type", params, last)
	case owner == "vector":
		if code := vectorCode(ts, sh); code != "" {
			return "{" + code + "}"
		}
	case owner == "" && name == "make_shared" && ts.at(0) == "template" && ts.isWord(3):
		return construction(ts[3].text, params, "")
	}
	return ""
}

func vectorCode(ts tokens, sh shape) string {
	name, params := ts[sh.name].text, inside(ts[sh.group].text).list()
	first := params[0]
	switch {
	case ts.at(sh.name-1) == "~":
		return frees
	case name == "vector" && !sh.template:
		return vectorConstructorCode(params)
	case name == "operator" && ts.at(sh.name+1) == "=" && first.has("vector") && first.has("&&"):
		return frees + "return *this;"
	case name == "operator" && ts.at(sh.name+1) == "=" && first.has("vector"):
		return allocates + copies + assigns + "return *this;"
	case name == "push_back" && first.has("&&"):
		return reallocates + moves
	case name == "push_back":
		return reallocates + copies
	case name == "resize" && len(params) == 1:
		return reallocates + makes
	case name == "reserve":
		return reallocates
	case name == "clear", name == "pop_back":
		return destroys
	}
	return ""
}

func vectorConstructorCode(params []tokens) string {
	switch first := params[0]; {
	case first.has("size_type") && (len(params) == 1 || !params[1].has("value_type")):
		return allocates + makes
	case first.has("size_type"), first.has("initializer_list"), first.has("vector") && first.has("const"):
		return allocates + copies
	}
	return ""
}

// construction returns a body that builds and destroys a value from a pack of parameters, or "".
func construction(typ, params, last string) string {
	_, pack, ok := strings.Cut(strings.TrimSuffix(params, ")"), "...")
	if !ok {
		return ""
	}
	return "{ delete ::new " + typ + "(static_cast<decltype(" + pack + ")>(" + pack + ")...); " + last + "}"
}
