package generate

import (
	"fmt"
	"slices"
	"strings"
)

const countName = "num_blocks"

// element is the type of what the container holds.
func (d design) element() string {
	if d.bundled {
		return "Patch"
	}
	return "Field"
}

// containerNames lists the containers that hold some arrays.
func (w *cppPrinter) containerNames(arrays []variable) []string {
	var names []string
	for _, v := range arrays {
		switch {
		case w.design.bundled:
			names = append(names, "patches")
		case w.design.container == registry:
			names = append(names, "fields")
		default:
			names = append(names, v.owner()+"_blocks")
		}
	}
	return slices.Compact(names)
}

// containerType defines Blocks.
func (w *cppPrinter) containerType(arrays []variable) {
	d := w.design
	w.note(d.container.feature())
	if d.container == noContainer {
		return
	}
	if d.bundled {
		w.patchType(arrays)
	}
	w.line("")
	w.line("using Blocks = "+[...]string{
		optional:       "std::optional<%s>",
		registry:       "std::map<std::string, %s>",
		emplacedVector: "std::vector<%s>",
		pushedVector:   "std::vector<%s>",
		resizedVector:  "std::vector<%s>",
		pointerVector:  "std::vector<std::unique_ptr<%s>>",
		nestedVector:   "std::vector<std::vector<%s>>",
		namedBlocks:    "std::map<std::string, %s>",
		list:           "std::list<%s>",
		deque:          "std::deque<%s>",
	}[d.container]+";", d.element())
	if !d.container.holdsMany() {
		return
	}
	w.note(d.countFeature())
	if !d.countIsInput() {
		w.line("constexpr int %s = %d;", countName, d.count)
	}
	if d.container == namedBlocks {
		w.line(`std::string block_name(int k) { return "block" + std::to_string(k); }`)
	}
}

func (w *cppPrinter) patchType(arrays []variable) {
	each := func(format, separator string) string {
		var parts []string
		for _, v := range arrays {
			parts = append(parts, fmt.Sprintf(format, v.owner()))
		}
		return strings.Join(parts, separator)
	}
	w.line("")
	w.open("struct Patch {")
	w.line("Field %s;", each("%s", ", "))
	if w.design.container == resizedVector {
		w.line("void resize(int n) { %s }", each("%s.resize(n);", " "))
	} else {
		w.line("explicit Patch(int n) : %s {}", each("%s(n)", ", "))
	}
	w.close("};")
}

// construct makes the owners of all the arrays.
func (w *cppPrinter) construct(arrays []variable) {
	if w.design.container == noContainer {
		for _, v := range arrays {
			w.line("Field %s(%s);", v.owner(), w.length())
		}
		return
	}
	var quoted []string
	for _, v := range arrays {
		quoted = append(quoted, fmt.Sprintf("%q", v.owner()))
	}
	for _, name := range w.containerNames(arrays) {
		w.line("Blocks %s;", name)
		w.snippet(strings.NewReplacer(
			"$each", "for (int k = 0; k < "+countName+"; k++)", "$blocks", name, "$count", countName, "$row", fmt.Sprint(rowLength),
			"$Element", w.design.element(), "$names", strings.Join(quoted, ", "), "$length", w.length(),
		).Replace(w.design.container.filling()))
	}
}

func (c container) filling() string {
	return [...]string{
		optional:       "$blocks.emplace($length);",
		registry:       "for (const char *name : {$names}) $blocks.try_emplace(name, $length);",
		emplacedVector: "$each $blocks.emplace_back($length);",
		pushedVector:   "$each {\n  $Element fresh($length);\n  $blocks.push_back(std::move(fresh));\n}",
		resizedVector:  "$blocks.resize($count);\nfor ($Element &fresh : $blocks) fresh.resize($length);",
		pointerVector:  "$each $blocks.push_back(std::make_unique<$Element>($length));",
		nestedVector:   "$blocks.resize($count);\nfor (auto &row : $blocks)\n  for (int j = 0; j < $row; j++) row.emplace_back($length);",
		namedBlocks:    "$each $blocks.emplace(block_name(k), $Element($length));",
		list:           "$each $blocks.emplace_back($length);",
		deque:          "$each $blocks.emplace_back($length);",
	}[c]
}
