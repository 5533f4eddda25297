package mutate

import (
	"slices"
	"strings"
	"testing"
)

func TestOpenACCMutations(t *testing.T) {
	for directive, want := range map[string][]string{
		"data pcopy(a)":                {"", "data copyin(a)", "data copyout(a)"},
		"update self(a, b)":            {"", "update self(b)", "update self(a)", "update device(a, b)"},
		"exit data copyout(a) async":   {"", "exit data delete(a) async"},
		"host_data use_device(p)":      {""},
		"kernels self(x) copyin(a)":    {"kernels self(x)", "kernels self(x) copyout(a)"},
		"enter data create(p[0:n])":    {"", "enter data create(p[0:(n)-1])", "enter data create(p[0:(n)/2])", "enter data create(p[1:n])"},
		"parallel loop reduction(+:s)": nil,
		"wait(1)":                      nil,
	} {
		source := "#pragma acc " + directive + "\n"
		var got []string
		for _, m := range openACCMutations(source) {
			got = append(got, strings.TrimPrefix(oneLine(m.Apply(source)), "#pragma acc "))
		}
		if !slices.Equal(got, want) || len(openMPMutations(source)) > 0 {
			t.Errorf("%s:\n got %q\nwant %q", directive, got, want)
		}
	}
}

func TestTranslationToOpenMP(t *testing.T) {
	for source, want := range map[string]string{
		"#pragma acc update host(a[0:n]) async(1)":              "#pragma omp target update from(present: a[0:n])",
		"#pragma acc update device(a) if_present if(x ? y:0)":   "#pragma omp target update to(a) if(x ? y:0)",
		"#pragma acc enter data \\\r\n copyin(this)\r\nf();":    "#pragma omp target enter data map(to: this[0:1])\\\n\r\nf();",
		"#pragma acc parallel loop gang reduction(+:s) WHEN(x)": "#pragma omp target map(tofrom: s) WHEN(x)",
		"#pragma omp parallel for\n#pragma acc loop vector\n":   "\n\n",
		`_Pragma("acc host_data use_device(p)")`:                `_Pragma("omp target data use_device_ptr(p)")`,
		"#pragma acc declare create(table)":                     "#pragma omp declare target(table)",
		"#pragma acc data copyin(x)\n#pragma acc serial\nf(x);\n#pragma acc serial\nf(x);": "#pragma omp target data map(ompx_hold, to: x)\n" +
			"#pragma omp target map(tofrom: x)\nf(x);\n#pragma omp target\nf(x);",
	} {
		if got := asOpenMP(source); got != want {
			t.Errorf("%s:\n got %q\nwant %q", source, got, want)
		}
	}
}
