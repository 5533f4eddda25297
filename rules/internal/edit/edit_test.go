package edit

import (
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// A sample is a text in which "«" and "»" mark spans, which may nest.
type sample struct {
	*Text
	file  *source.File
	spans []ir.Span // in the order in which they open
}

func newSample(marked string) sample {
	var s sample
	var open []int
	line, col := int32(1), int32(1)
	for _, r := range marked {
		switch r {
		case '«':
			open = append(open, len(s.spans))
			s.spans = append(s.spans, ir.Span{File: "/a.c", Line: line, Col: col})
		case '»':
			span := &s.spans[open[len(open)-1]]
			span.EndLine, span.EndCol, open = line, col, open[:len(open)-1]
		case '\n':
			line, col = line+1, 1
		default:
			col += int32(len(string(r)))
		}
	}
	s.file = source.NewFile([]byte(strings.NewReplacer("«", "", "»", "").Replace(marked)))
	s.Text = NewText("/a.c", s.file)
	return s
}

// check compares the edited text with want, which is empty if there should be no edit.
func (s sample) check(t *testing.T, edit finding.Edit, ok bool, want string) {
	t.Helper()
	got := ""
	if ok {
		got = string(fix.Edited(s.file, []finding.Edit{edit}))
	}
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBetween(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"before the loop that reads": {
			"{\n  CHECK(«send(a)»);\n  other();\n  for (i = 0; i < n; i++) {\n    f();\n    s += «a[i]»;\n  }\n}",
			"{\n  CHECK(send(a));\n  other();\n  wait();\n  for (i = 0; i < n; i++) {\n    f();\n    s += a[i];\n  }\n}"},
		"before a closing brace, with CRLF and tabs": {
			"{\r\n\t«send(a)»; // é };\r\n«}»",
			"{\r\n\tsend(a); // é };\r\n\twait();\r\n}"},
		"after the loop that sends": {
			"{\n  for (;;) {\n    «send(a)»;\n    g();\n  }\n  «free(a)»;\n}",
			"{\n  for (;;) {\n    send(a);\n    g();\n  }\n  wait();\n  free(a);\n}"},
		"not between if and else": {
			"{\n  «send(a)»;\n  if (c) f(\";\");\n  else «return»;\n}",
			"{\n  send(a);\n  wait();\n  if (c) f(\";\");\n  else return;\n}"},
		"not between a directive and its loop": {
			"{\n  «send(a)»;\n#pragma omp parallel \\\n for\n  for (;;) «a[0]»++;\n}",
			"{\n  send(a);\n  wait();\n#pragma omp parallel \\\n for\n  for (;;) a[0]++;\n}"},
		"not inside do and while": {
			"{\n  «send(a)»;\n  do { f(); } while («a[0]»);\n}",
			"{\n  send(a);\n  wait();\n  do { f(); } while (a[0]);\n}"},
		"after a stand-alone directive": {
			"{\n«#pragma omp target update from(a) nowait»\n  «a[0]»++;\n}",
			"{\n#pragma omp target update from(a) nowait\n  wait();\n  a[0]++;\n}"},
		"after a stand-alone directive of OpenACC's": {
			"{\n«#pragma acc update self(a) async»\n  «a[0]»++;\n}",
			"{\n#pragma acc update self(a) async\n  wait();\n  a[0]++;\n}"},
		"not into code that may be inactive": {
			"{\n  «send(a)»;\n#if A\n#pragma omp simd\n#endif\n  for (;;) «a[0]»++;\n}",
			"{\n  send(a);\n  wait();\n#if A\n#pragma omp simd\n#endif\n  for (;;) a[0]++;\n}"},
		"one statement":  {"{ «return «send(a)»»; }", ""},
		"the other way":  {"{ if («send(a)») «return»; }", ""},
		"the next pass":  {"{ «a[0]»++; «send(a)»; }", ""},
		"the next label": {"{ case 1: «send(a)»; case 2: «a[0]»++; }", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(test.text)
			earlier, later := s.spans[0], s.spans[1]
			if strings.HasPrefix(s.Spelling(later), "send") {
				earlier, later = later, earlier
			}
			edit, ok := s.Between(earlier, later, "wait();")
			s.check(t, edit, ok, test.want)
		})
	}
}

func TestBefore(t *testing.T) {
	const enter = "{\n«#pragma omp target enter data map(to: a)»\n"
	for name, test := range map[string]struct{ text, want string }{
		"in a block":       {"  if (c) {\n    «return 1»;\n  }\n}", "  if (c) {\n#exit\n    return 1;\n  }\n}"},
		"on one line":      {"  if (c) { «return»; }\n}", "  if (c) {\n#exit\n  return; }\n}"},
		"adds braces":      {"  if (c) «return 1»; // why\n}", "  if (c) {\n#exit\n    return 1;\n  } // why\n}"},
		"after else":       {"  if (c) f(); else\n     «return;»\n}", "  if (c) f(); else {\n#exit\n     return;\n  }\n}"},
		"at the block end": {"«}»", "#exit\n}"},
		"after a cast":     {"  (void)«free(a)»;\n}", ""},
		"in an expression": {"  CHECK(«free(a)»);\n}", ""},
		"body of a region": {"#pragma omp single\n  «free(a)»;\n}", ""},
		"return of a call": {"  «return sum(a)»;\n}", ""},
		"keeps a comment":  {"  if (c) // why\n    «return»;\n}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(enter + test.text)
			edit, ok := s.Before(s.spans[1], "#exit", s.spans[0])
			if test.want != "" {
				test.want = string(newSample(enter).file.Content()) + test.want
			}
			s.check(t, edit, ok, test.want)
		})
	}
}

func TestAfter(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"in a block":       {"{\n  «run(a)»;\n  use(a);\n}", "{\n  run(a);\n  fetch();\n  use(a);\n}"},
		"body of a test":   {"{\n  if (c) «run(a)»;\n}", ""},
		"in an expression": {"{\n  «run(a)», use(a);\n}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(test.text)
			edit, ok := s.After(s.spans[0], "fetch();")
			s.check(t, edit, ok, test.want)
		})
	}
}

func TestBeforeIndentsLikeTheModel(t *testing.T) {
	s := newSample("{\n  «#pragma omp barrier»\n  «return»;\n}")
	edit, ok := s.Before(s.spans[1], "#exit", s.spans[0])
	s.check(t, edit, ok, "{\n  #pragma omp barrier\n  #exit\n  return;\n}")
}

func TestRetype(t *testing.T) {
	for _, test := range []struct {
		text  string
		typed bool
		item  int
		want  string
	}{
		{"«map(«alloc»: «a[0:n]»)»", true, 0, "map(to: a[0:n])"},
		{"«map(close, «alloc» : «a», «b»)»", true, 0, "map(close, alloc : b) map(close, to : a)"},
		{"«map(«alloc»: «a», \\\n «b», «c»)»", true, 1, "map(alloc: a, c) map(to: b)"},
		{"«map(«a»,«b»)»", false, 1, "map(a) map(to: b)"},
		{"«map(close: «a»)»", false, 0, ""},
	} {
		s := newSample(test.text)
		clause, items := &ir.Clause{Span: s.spans[0]}, s.spans[1:]
		if test.typed {
			clause.MapType, clause.TypeSpan, items = ir.MapAlloc, items[0], items[1:]
		}
		for _, span := range items {
			clause.Items = append(clause.Items, &ir.Item{Span: span})
		}
		edit, ok := s.Retype(clause, clause.Items[test.item], "to")
		s.check(t, edit, ok, test.want)

		clause.Items[0].Span.Expanded = true
		edit, ok = s.Retype(clause, clause.Items[test.item], "to")
		s.check(t, edit, ok, "")
	}
}

func TestRename(t *testing.T) {
	const all = -1
	for _, test := range []struct {
		text string
		item int
		want string
	}{
		{"«copyin(«a[0:n]»)»", 0, "copy(a[0:n])"},
		{"«pcopyin (readonly: «a», «b»)»", all, "copy(a, b)"},
		{"«copyin(readonly: «a», «b»)»", 0, "copyin(readonly: b) copy(a)"},
		{"«copyin(«a», \\\n «b», «c»)»", 1, "copyin(a, c) copy(b)"},
		{"«copyin(always: «a»)»", 0, ""},
	} {
		s := newSample(test.text)
		clause := &ir.Clause{Span: s.spans[0]}
		for _, span := range s.spans[1:] {
			clause.Items = append(clause.Items, &ir.Item{Span: span})
		}
		var item *ir.Item
		if test.item != all {
			item = clause.Items[test.item]
		}
		edit, ok := s.Rename(clause, item, "copy(")
		s.check(t, edit, ok, test.want)
	}
}

func TestAddClauseStaysOutOfADeviceType(t *testing.T) {
	s := newSample("«#pragma acc «parallel» device_type(nvidia) «num_gangs(4)»»")
	edit, ok := s.AddClause(&ir.Directive{Model: ir.OpenACC, Span: s.spans[0], NameSpan: s.spans[1], Clauses: []*ir.Clause{{Span: s.spans[2]}}}, "copy(x)")
	s.check(t, edit, ok, "#pragma acc parallel copy(x) device_type(nvidia) num_gangs(4)")
}

func TestRemoveClauseLeavesNoDanglingBackslash(t *testing.T) {
	s := newSample("#pragma omp target map(a), \\\n  «nowait»\nf();")
	edit, ok := s.RemoveClause(&ir.Clause{Span: s.spans[0]})
	s.check(t, edit, ok, "#pragma omp target map(a)\nf();")
}

func TestMeansTheSame(t *testing.T) {
	// The spans are the declarations of i, the two places, and any assignment to i.
	for text, want := range map[string]bool{
		"{ int «i»;\n «from»; if (c) { «to»; } }":                true,
		"{ for (int «i»;;) { «from»; «to»; } }":                  true,
		"{ for (int «i»;;) { «from»; } «to»; }":                  false,
		"{ for (int «i»;;) «from»; «to»; }":                      false,
		"{ { int «i»; «from»; } «to»; }":                         false,
		"{ int «i»;\n «from»; «i»++; «to»; }":                    false,
		"{ int «i»;\n for (;; «i»++) { «from»; } «to»; }":        false,
		"{ int «i»;\n «i» = 2; «from»; if (c) { «to»; } «i»++;}": true,
	} {
		s := newSample(text)
		local := &ir.Local{Name: "i", Span: s.spans[0]}
		block := &ir.Block{}
		places := map[string]ir.Span{}
		for _, span := range s.spans[1:] {
			if places[s.Spelling(span)] = span; s.Spelling(span) == "i" {
				block.Instrs = append(block.Instrs, &ir.Store{Addr: &ir.LocalAddr{Local: local}, Span: span})
			}
		}
		f := &ir.Function{Locals: []*ir.Local{local}, Body: &ir.Graph{Blocks: []*ir.Block{block}}}
		if got := s.MeansTheSame(f, "wait(&r[i])", places["from"], places["to"]); got != want {
			t.Errorf("%q: got %v", text, got)
		}
		if !s.MeansTheSame(f, "wait(r.i)", places["from"], places["to"]) {
			t.Errorf("%q: a member was taken for the local", text)
		}
	}
}

func TestSection(t *testing.T) {
	for text, want := range map[string]string{
		"a«[ lo + 1 : N * N ]»":    "lo + 1|N * N",
		"a«[:ns::size(b[1:2]):2]»": "|ns::size(b[1:2])",
		"a«[3:]»":                  "3|",
		"a«[RANGE]»":               "",
		"a«[c ? 1 : 2:n]»":         "",
	} {
		s, got := newSample("#pragma omp target map("+text+")"), ""
		if section, ok := s.Section(&ir.Dim{Span: s.spans[0]}); ok {
			got = section.First + "|" + section.Length
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestEncloseLoop(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"a for loop":          {"{\n  for (int i = 0; «i < f(n)»; i++) g();\n}", "{\n#data\n  for (int i = 0; i < f(n); i++) g();\n}"},
		"a part of its test":  {"{\n  while ((«a») && b) g();\n}", "{\n#data\n  while ((a) && b) g();\n}"},
		"in a data region":    {"{\n#pragma acc data copy(x)\n  while («a») g();\n}", "{\n#pragma acc data copy(x)\n#data\n  while (a) g();\n}"},
		"a loop of a pragma":  {"{\n#pragma unroll\n  while («a») g();\n}", ""},
		"in the same region":  {"{\n#pragma acc data #data\n  while («a») g();\n}", ""},
		"the end of a do":     {"{\n  do g(); while («a»);\n}", ""},
		"the test of a break": {"{\n  for (;;) { if («a») break; }\n}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(test.text)
			var edit finding.Edit
			loop, ok := s.LoopOn(s.spans[0])
			if ok {
				edit, ok = loop.Enclose("#data", s.spans[0])
			}
			s.check(t, edit, ok, test.want)
		})
	}
}

func TestWhatALoopHolds(t *testing.T) {
	type holds struct{ jumps, usesArrays bool }
	for text, want := range map[string]holds{
		"for (int i = n * 2; «i < f(n)»; a[i]++) { g(); } goto end;": {},
		"while («a[0]») { if (b) goto end; }":                        {jumps: true},
		"for (i = 0, a[0] = 1; «i < n»;) g();":                       {usesArrays: true},
		"for (reset(a); «i < n»;) g();":                              {usesArrays: true},
		"for (*a = 1; «i < n»;) g();":                                {usesArrays: true},
	} {
		s := newSample("{" + text + "}")
		if loop, ok := s.LoopOn(s.spans[0]); !ok || (holds{loop.HasGoto(), loop.MayUseArraysFirst()}) != want {
			t.Errorf("%s: want %+v", text, want)
		}
	}
}

func TestGroupsNaming(t *testing.T) {
	s := newSample("a;\n#if  ONE\nb.a; // a\n#pragma omp target map(a)\n#else\nf(a);\ng();\n#endif\na;\n")
	if got, want := s.GroupsNaming("a"), (Group{"#else", 6, 7}); len(got) != 1 || got[0] != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
