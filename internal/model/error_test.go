package model

import (
	"errors"
	"strings"
	"testing"
)

type faultyFile struct{ text, want string }

func faultyFiles() []faultyFile {
	return []faultyFile{
		{"\nx = [", "2: "},
		{"[[function]]\nname = 'f'\nname = 'g'", "3: "},
		{"model-format = 2", "1: this omplint reads model-format 1, not 2"},
		{"\n[[functions]]", `2: unknown key "functions"; did you mean "function"?`},
		{"[function]\nname = 'f'", `1: "function" must be written as [[function]]`},
		{one("f", "") + "\n[[function]]\nname = 'g'", `5: a [[function]] needs "name" and "does"`},
		{"[[function]]\nname = 'f'\ndo = ''", `3: unknown key "do"; did you mean "does"?`},
		{"[[function]]\nname = [\n'f',\n'g(a, a)']\ndoes = ''", `4: two parameters are named "a"`},
		{"[[function]]\nname = 3\ndoes = ''", `2: "name" must be a string or a list of strings`},
		{one("f", "") + "api = 'cdua'", `4: unknown API "cdua"; did you mean "cuda"?`},
		{"[api.cuda]\ntitle = 'x'", `2: the API "cuda" is already declared`},
		{"[api.x]\nends-at-exit = 'yes'", `2: "ends-at-exit" must be true or false`},
		{one("void f(p)", ""), `2: "void f" is not a function's name`},
		{one("f(int n)", ""), `2: expected "," before "n": a signature gives the parameters' names`},
		{one("f(a?, b)", ""), `2: parameter "b" follows an optional one`},
		{one("f{a,b(p)", ""), `2: a name has a "{" without a "}"`},
		{one(strings.Repeat("{a,b}", 40), ""), "2: the braces in a name give more than"},
		{one("f(buffer)", "\nread(buffer)\n\nwrite(bufer)"), `6: unknown parameter or variable "bufer"; did you mean "buffer"?`},
		{"[[function]]\nname = 'f'\ndoes = \"halt()\\n\\nhlat()\"", `3: unknown action "hlat"; did you mean "halt"?`},
		{one("f(s)", "cudaStreamSyncronize(s)"), `did you mean "cudaStreamSynchronize"?`},
		{one("f(s)", "cudaStreamSynchronize(s, 1)"), "3: cudaStreamSynchronize takes 1 argument(s), not 2"},
		{one("f(s)", "cudaStreamSynchronize(s); clFinish(s)"), `3: clFinish belongs to the API "opencl"`},
		{one("f(p)", "submit(read: p)"), `3: unknown label "read"; did you mean "reads"?`},
		{one("f(p)", "submit(reads: p, reads: p)"), `3: the label "reads" is given twice`},
		{one("f(p)", "wait(p)"), `3: an argument of wait needs a label, such as "queue:"`},
		{one("f(p)", "wait()"), `3: wait needs "queue:" or "events:"`},
		{one("f(p)", "free()"), "3: free needs a pointer"},
		{one("f(n)", "allocate(n)"), "3: what allocate makes must be assigned"},
		{one("f(n)", "result = 1 + allocate(n)"), `3: allocate(...) can only stand alone after "="`},
		{one("f(n)", "result = allocate(n, memory: pined)"), `did you mean "pinned"?`},
		{one("f(p)", "p = 1"), "3: this cannot be assigned to"},
		{one("f(p)", "result = p[:1]"), "3: expected a single value"},
		{one("f(p)", "free(p) free(p)"), `3: expected ";" or a new line before "free"`},
		{one("f(p)", "if p { free(p)"), `3: expected "}", found the end`},
		{one("f(p)", "if is(p, int) { fre(p) }"), `3: unknown action "fre"`},
		{one("f(p)", "result = 99999999999999999999"), "is not an integer of 64 bits"},
		{one("f(p)", "result = "+strings.Repeat("(", 100000)), "3: nested more than"},
		{one("f(p)", "result = p"+strings.Repeat("+p", 100000)), "3: nested too deeply"},
		{"[define]\nloop = 'loop'\n" + one("f", "loop"), "2: the model is too large"},
		{"[define]\n'd(x)' = 'x + x'\n" + one("f", "result = "+strings.Repeat("d(", 40)+"1"+strings.Repeat(")", 40)), "the model is too large"},
		{"[define]\nunused = 'a +'", "2: expected an operand"},
		{"[define]\n'min(a)' = 'a'", `2: "min" is already defined`},
		{strings.Repeat("#", maxFileSize+1), "1: the file is larger than"},
	}
}

func TestAWrongEntryGetsItsLine(t *testing.T) {
	for _, c := range faultyFiles() {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			_, err := Standard().WithFile("m.toml", []byte(text))
			if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), "m.toml:") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.200q\n got %v\nwant %s", text, err, c.want)
			}
		}
	}
}

// Whatever loads must also compile for a callee, since Lookup has no way to fail.
func FuzzModels(f *testing.F) {
	for _, c := range faultyFiles() {
		if len(c.text) < 1000 {
			f.Add(c.text)
		}
	}
	f.Add("[define]\n'd(x)' = 'if given(x) { y = x }'\n" + one("f(a: any*, b?) -> int", "d(b); if is(a, int) { t = 1 }; result = t ? a->x : y"))
	f.Add("function = [{name = ['f(..., q)', 'g'], does = 'result = cudaFree(0)', api = 'cuda'}]")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := Standard().WithFile("m.toml", []byte(text))
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Line < 1 || fault.Line > 1+strings.Count(text, "\n") {
				t.Fatalf("the error has no line in the file: %v", err)
			}
			return
		}
		for name := range set.entries {
			for arity := range 4 {
				set.Lookup(ofArity(name, arity))
			}
		}
	})
}
