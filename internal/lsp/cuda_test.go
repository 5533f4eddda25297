package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const (
	useAfterFree = "async-use-after-free"
	noToolkit    = "version = 1\nflags = [\"--cuda-path=\", \"--rocm-path=\"]\n"
)

const freedEarly = `__global__ void twice(float *a) { a[threadIdx.x] *= 2; }

void download(float *device) {
  float *host = new float[32];
  cudaHostRegister(host, 128, 0);
  twice<<<1, 32>>>(device);
  cudaMemcpyAsync(host, device, 128, cudaMemcpyDeviceToHost);
  delete[] host;
}
`

func TestCUDAAndHIPFiles(t *testing.T) {
	for name, api := range map[string]string{"a.cu": "cuda", "a.hip": "hip"} {
		t.Run(name, func(t *testing.T) {
			c := start(t)
			c.write(".omplint.toml", noToolkit)
			text := "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#endif\n" + strings.ReplaceAll(freedEarly, "cuda", api)
			c.open(name, text)
			wantEqual(t, "range", c.expect(name, useAfterFree)[0].Range, find(text, "delete[] host"))
			c.change(name, strings.Replace(text, "delete", api+"DeviceSynchronize(); delete", 1))
			c.expect(name)
		})
	}
}

func TestCUDAHeaderIsCheckedThroughItsIncluder(t *testing.T) {
	c := start(t)
	c.write(".omplint.toml", noToolkit)
	c.write("a.cu", "#include \"a.cuh\"\n")
	c.write("a.cuh", "")
	c.open("a.cuh", freedEarly)
	c.expect("a.cuh", useAfterFree)
}

func TestCUDAFileThatCannotBeRead(t *testing.T) {
	c := start(t)
	c.write(".omplint.toml", noToolkit)
	for _, name := range []string{"a.cu", "b.cu"} {
		c.open(name, "#include <cusparse.h>\n")
		wantText(t, messageOf(c.expect(name, notAnalysedCode)[0]), "cusparse.h")
	}
}

func TestUnsavedCUDABuffer(t *testing.T) {
	t.Chdir(t.TempDir())
	c := start(t)
	must(t, c.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: "untitled:Untitled-1", LanguageID: "cuda-cpp", Text: freedEarly},
	}))
	seen := c.await("the buffer", func(r received) bool { return len(r.published) > 0 })
	wantEqual(t, "codes", fmt.Sprint(codesOf(seen.published[0].Diagnostics)), "["+useAfterFree+"]")
}
