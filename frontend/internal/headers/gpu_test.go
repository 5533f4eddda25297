//go:build e2e

package headers_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// A node is a declaration in Clang's dump of a tree.
type node struct {
	Kind, Name         string
	CompleteDefinition bool
	Type               struct{ QualType string }
	Inner              []node
}

// An api is one of our headers, and the real one that it is held against.
type api struct {
	header, ours string
	real         []string
	// exempt matches the facts that another version than the real one at hand has brought.
	exempt  string
	atLeast int
}

func TestGPUHeadersAgreeWithTheRealOnes(t *testing.T) {
	cuda := []string{"-I../../../bin/headers/cuda12"}
	for _, a := range []api{
		{"cuda_runtime_api.h", "gpu/cuda", cuda, `ExecutionC|WithAttributes|Mem\w+BatchAsync$|Profiler|cudaGraphInstantiateParams_st\.result_out`, 700},
		{"cuda.h", "gpu/cuda", cuda, "^$", 60},
		// Debian's HIP is 5.2, and ours 6.3.
		{"hip/hip_runtime_api.h", "gpu/hip", []string{"-D__HIP_PLATFORM_AMD__"}, speltOtherwise + "|" + newerThanHIP5, 500},
	} {
		t.Run(a.header, func(t *testing.T) {
			var tree node
			dump := compile(t, a.header, "", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-I"+a.ours)
			if err := json.Unmarshal([]byte(dump), &tree); err != nil {
				t.Fatal(err)
			}
			f := facts{exempt: regexp.MustCompile(a.exempt)}
			for _, decl := range tree.Inner {
				f.add(decl)
			}
			if len(f.numbers)+len(f.prototypes) < a.atLeast {
				t.Errorf("only %d numbers and %d functions", len(f.numbers), len(f.prototypes))
			}
			var numbers strings.Builder
			for i, e := range f.numbers {
				fmt.Fprintf(&numbers, "long value%d = %s;\n", i, e)
			}
			code := compile(t, a.header, numbers.String(), "-S", "-emit-llvm", "-o-", "-I"+a.ours)
			checks := f.prototypes
			for i, value := range regexp.MustCompile(`(?m)^@value\d+ = .* i64 (-?\d+)`).FindAllStringSubmatch(code, -1) {
				checks = append(checks, fmt.Sprintf("_Static_assert(%s == %s, \"\");", f.numbers[i], value[1]))
			}
			if len(checks) != len(f.prototypes)+len(f.numbers) {
				t.Fatal("some numbers have no value")
			}
			compile(t, a.header, strings.Join(checks, "\n"), append(a.real, "-fsyntax-only", "-ferror-limit=0", "-Wno-deprecated")...)
		})
	}
}

const (
	// HIP has no tags for some of its structs, and leaves out one const.
	speltOtherwise = `^[a-z]+[1-4]\b|ExternalSemaphores|ExecMemcpyNodeSetParams$`
	newerThanHIP5  = `SetLimit|2DArrayToArray|RecordWithFlags|ToGraph|Instantiate(With)?Params|Upload|SetEnabled|Mem(Alloc|Free)Node|SurfaceObject|` +
		`Memcpy(Ato[AD]|DtoA|(AtoH|HtoA)Async)|MemoryType|MemLocationTypeHost|HostAlloc\w|maxSize|LimitStackSize|DeviceProp_t|IpcMemLazy|` +
		`PointerAttribute_t|HIP_MEMCPY3D|MaxBlocksPerMulti`
)

// facts holds what our header says: expressions whose values must be the same with the real one, and
// assertions that its functions have the same types.
type facts struct {
	exempt              *regexp.Regexp
	numbers, prototypes []string
}

var (
	apiName = regexp.MustCompile(`^(cuda|cu[A-Z]|CU|hip|HIP_|dim3|(u?(char|short|int|long|longlong)|float|double)[1-4]$)`)
)

func (f *facts) number(name, expression string) {
	if !f.exempt.MatchString(name) {
		f.numbers = append(f.numbers, expression)
	}
}

func (f *facts) add(decl node) {
	switch {
	case decl.Kind == "EnumDecl":
		f.noteTag("enum", decl.Name)
		for _, e := range decl.Inner {
			if apiName.MatchString(e.Name) {
				f.number(e.Name, e.Name)
			}
		}
	case !apiName.MatchString(decl.Name) || f.exempt.MatchString(decl.Name):
	case decl.Kind == "RecordDecl" && decl.CompleteDefinition:
		f.noteTag("struct", decl.Name)
		f.number(decl.Name, "sizeof(struct "+decl.Name+")")
		f.number(decl.Name, "_Alignof(struct "+decl.Name+")")
		for _, field := range decl.Inner {
			if field.Kind == "FieldDecl" && field.Name[0] != '_' {
				f.number(decl.Name+"."+field.Name, "__builtin_offsetof(struct "+decl.Name+", "+field.Name+")")
			}
		}
	case decl.Kind == "FunctionDecl":
		f.prototypes = append(f.prototypes, fmt.Sprintf("_Static_assert(__builtin_types_compatible_p(__typeof__(%s), %s), \"\");", decl.Name, decl.Type.QualType))
	}
}

// noteTag supplies a typedef, since we give one to every struct and enumeration and the toolkits do not.
func (f *facts) noteTag(key, name string) {
	if apiName.MatchString(name) && !f.exempt.MatchString(name) && !strings.HasSuffix(name, "_st") {
		f.prototypes = append(f.prototypes, fmt.Sprintf("typedef %s %s %[2]s;", key, name))
	}
}

func TestGPUHeadersAreValidInOldAndNewLanguages(t *testing.T) {
	for standard, language := range map[string]string{"gnu99": "c", "c2x": "c", "c++98": "c++", "c++20": "c++"} {
		compile(t, "cuda_runtime.h", "#include <cuda.h>\n#include <hip/hip_runtime.h>\n", "-fsyntax-only", "-x"+language, "-std="+standard, "-Igpu/cuda", "-Igpu/hip")
	}
}
