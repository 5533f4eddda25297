package mutate

import (
	"slices"
	"strings"
	"testing"
)

func TestCUDAMutations(t *testing.T) {
	const (
		up     = "cudaMemcpy(d, h, n * sizeof(T), cudaMemcpyHostToDevice);"
		kernel = "__global__ void k() { int i = blockIdx.x * 8 + threadIdx.x; "
	)
	for _, test := range []struct {
		operator Operator
		source   string
		want     []string
	}{
		{DropUpload, "{ " + up + " // " + up, []string{"{ ; // " + up}},
		{DropUpload, "CHECK(cudaMemcpyToSymbol(c, h, 4));", []string{"CHECK(cudaSuccess);"}},
		{DropDownload, "if (x) cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s);" + up, []string{"if (x) ;" + up}},
		{DropFill, "e = cudaMemset(d, 0, 4);", []string{"e = cudaSuccess;"}},
		{DropWait, "{ cudaEventSynchronize(e); cudaStreamWaitEvent(s, e); }", []string{"{ ; cudaStreamWaitEvent(s, e); }"}},
		{DropEventWait, "{ cudaStreamWaitEvent(s, e); }", []string{"{ ; }"}},
		{HalveCopy, "cudaMemset(d, 0, f(a, b) + 1);", []string{"cudaMemset(d, 0, (f(a, b) + 1)/2);"}},
		{DoubleAllocation, "cudaMallocManaged(&d, n);", []string{"cudaMallocManaged(&d, (n)*2);"}},
		{DropSizeof, "cudaMalloc(&d, n * sizeof(T)); cudaMalloc(&e, sizeof(T));", []string{"cudaMalloc(&d, n * 1); cudaMalloc(&e, sizeof(T));"}},
		{SwapPointers, up, []string{"cudaMemcpy(h, d, n * sizeof(T), cudaMemcpyHostToDevice);"}},
		{FlipKind, up, []string{"cudaMemcpy(d, h, n * sizeof(T), cudaMemcpyDeviceToHost);"}},
		{PassHostPointer, up + " k<<<1, 1>>>(e, d);", []string{up + " k<<<1, 1>>>(e, h);"}},
		{FreeTwice, "CHECK(cudaFree(d));", []string{"CHECK(cudaFree(d)); cudaFree(d);"}},
		{DropFree, "{ cudaFree(d); cudaFreeHost(h); }", []string{"{ ; cudaFreeHost(h); }"}},
		{
			FreeEarly, "{ f(); if (x) g(); else { k<<<1, 1>>>(d); } k<<<1, 1>>>(dd); cudaFree(d); }",
			[]string{"{ f(); cudaFree(d); if (x) g(); else { k<<<1, 1>>>(d); } k<<<1, 1>>>(dd); ; }"},
		},
		{FreeEarly, "void f() { k<<<1, 1>>>(d); } void g() { cudaFree(d); }", nil},
		{DropGuard, kernel + "if (j < m && i < f(n)) g(); }", []string{kernel + "if (j < m && true) g(); }"}},
		{DropGuard, kernel + "if (i >= n) return; for (; i < n; i++) g(); }", []string{kernel + "if (false) return; for (; i < n; i++) g(); }"}},
		{LoosenGuard, kernel + "if (i >= n) return; for (; i < n; i++) g(); }", []string{
			kernel + "if (i > n) return; for (; i < n; i++) g(); }", kernel + "if (i >= n) return; for (; i <= n; i++) g(); }",
		}},
		{LoosenGuard, kernel + "if (i << 1) g(); } void host() { if (i < n) g(); }", nil},
		{ChangeStream, "k<<<1, 1, 0, s>>>(); k<<<1, 1>>>();", []string{
			"k<<<1, 1, 0, 0>>>(); k<<<1, 1>>>();", "k<<<1, 1, 0, cudaStreamPerThread>>>(); k<<<1, 1>>>();",
		}},
		{HalveAllocation, "cudaMalloc(&d, n", nil},
	} {
		var got []string
		for _, m := range cudaMutations(test.source) {
			if m.Operator == test.operator {
				got = append(got, m.Apply(test.source))
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s of %s:\n got %q\nwant %q", test.operator, test.source, got, test.want)
		}
	}
}

func TestCUDAEditsMoveNoLine(t *testing.T) {
	const source = "int main() {\r\n cudaMemcpy(d, // \xe9\r\n h, n *\r\n sizeof(T), cudaMemcpyHostToDevice);\r\n k\r\n<<<1,\r\n 1>>>\r\n(d);\r\n cudaFree(\r\nd);\r\n}\r\n"
	texts := []string{forMock(source)}
	for _, m := range cudaMutations(source) {
		texts = append(texts, m.Apply(source))
	}
	if len(texts) != 11 {
		t.Errorf("%d texts", len(texts))
	}
	for _, text := range texts {
		if strings.Count(text, "\n") != strings.Count(source, "\n") {
			t.Errorf("lines moved in %q", text)
		}
	}
}

func TestForMock(t *testing.T) {
	launch := func(kernel string) string {
		return "mock::launch([=](auto &...mock_arguments) { " + kernel + "(mock_arguments...); }, mock::Configuration(g, n >> 1))(x);"
	}
	for source, want := range map[string]string{
		"else ns::k<A<T>, 4> <<<g, n >> 1>>>(x);": "else " + launch("ns::k<A<T>, 4>"),
		"if (c) (*k)<<<g, n >> 1>>>(x);":          "if (c) " + launch("(*k)"),
		"all.kernels[i] << <g, n >> 1>> >(x);":    launch("all.kernels[i]"),
		"extern __shared__ unsigned int tile[];":  "unsigned int *const tile = (unsigned int *)mock::dynamic_shared;",
		"int main(void) {}":                       "int main(void) { mock::MainFrame mock_main_frame;}",
		`puts("k<<<1, 1>>>(x)");`:                 `puts("k<<<1, 1>>>(x)");`,
	} {
		if got := forMock(source); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestOperatorsTakeTurnsInACUDAProgram(t *testing.T) {
	text := strings.Repeat("{ cudaFree(d); }\n", 20) + "cudaDeviceSynchronize();"
	subjects := []*Subject{{files: []*file{{name: "a.cu", path: "/a.cu", text: text}}}}
	for _, test := range []struct {
		sample Sample
		want   []Operator
	}{
		{Sample{PerProgram: 3}, []Operator{DropFree, DropWait, FreeTwice}},
		{Sample{Operators: []string{"drop-wait"}}, []Operator{DropWait}},
	} {
		var got []Operator
		for _, m := range test.sample.order(subjects) {
			got = append(got, m.Operator)
		}
		if slices.Sort(got); !slices.Equal(got, test.want) {
			t.Errorf("%+v tries %v", test.sample, got)
		}
	}
}
