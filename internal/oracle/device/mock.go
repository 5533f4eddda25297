package device

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed cuda
var mockSources embed.FS

// MockOrders is how many orders the mock has for the work of different streams.
const MockOrders = 3

// toolkitHeaders are empty on the mock, since its cuda_runtime.h comes before every source.
var toolkitHeaders = []string{"cuda.h", "cuda_profiler_api.h", "cuda_runtime_api.h", "device_launch_parameters.h", "vector_types.h"}

// Without optimisation the build is quick, and main's frame holds its pointers until the leak check.
var mockFlags = []string{
	"--driver-mode=g++", "-O0", "-fsanitize=address", "-fsanitize-address-use-after-return=never", "-fno-sanitize-address-use-after-scope",
	"-ftrivial-auto-var-init=pattern", "-Wno-c++11-narrowing", "-Wno-register",
}

// A Mock builds CUDA programs as plain C++, for the runtime in the folder cuda. Their launches must
// have been rewritten to calls. It compiles the runtime and its header when they are first needed.
type Mock struct {
	device *Device
	dir    string
	key    string
}

// Mock unpacks the mock runtime into dir, which must not exist yet.
func (d *Device) Mock(dir string) (*Mock, error) {
	if err := os.CopyFS(dir, mockSources); err != nil {
		return nil, err
	}
	sum := sha256.New()
	fmt.Fprint(sum, mockFlags)
	err := fs.WalkDir(mockSources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := mockSources.ReadFile(path)
		sum.Write(text)
		return err
	})
	if err != nil {
		return nil, err
	}
	m := &Mock{d, filepath.Join(dir, "cuda"), fmt.Sprintf("%x", sum.Sum(nil))}
	for _, name := range toolkitHeaders {
		if err := os.WriteFile(m.path(name), nil, 0o600); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Key stands for the mock's sources in the key of a verdict.
func (m *Mock) Key() string { return m.key }

func (m *Mock) path(name string) string { return filepath.Join(m.dir, name) }

// asCPlusPlus starts the arguments of a compilation. The mock's headers count as the system's.
func (m *Mock) asCPlusPlus() []string {
	return slices.Concat(mockFlags, []string{"-isystem", m.dir, "-x", "c++"})
}

// Dependencies lists the source in args and the headers that it includes, but for the system's and the mock's.
func (m *Mock) Dependencies(ctx context.Context, args ...string) ([]string, error) {
	return m.device.dependencies(ctx, slices.Concat(m.asCPlusPlus(), []string{"-D__CUDACC__"}, args))
}

// Build makes an object if -c is among args, and otherwise links the objects in args with the runtime.
func (m *Mock) Build(ctx context.Context, output string, args ...string) error {
	if !slices.Contains(args, "-c") {
		runtime, err := m.compileOnce(ctx, "runtime.o", "--driver-mode=g++", "-O1", "-c", m.path("runtime.cpp"))
		if err != nil {
			return err
		}
		sanitizer, err := m.device.compile(ctx, nil, "-print-file-name=libclang_rt.asan-x86_64.so")
		if err != nil {
			return err
		}
		// The runtime comes first, so that it is set up before the program's static objects.
		_, err = m.device.compile(ctx, slices.Concat(mockFlags, []string{runtime}, args),
			"-shared-libasan", "-Wl,-rpath,"+filepath.Dir(sanitizer), "-rdynamic", "-o", output)
		return err
	}
	standard := "-std=gnu++17"
	for _, arg := range args {
		if strings.HasPrefix(arg, "-std=") {
			standard = arg
		}
	}
	header, err := m.compileOnce(ctx, "header"+standard+".pch",
		slices.Concat(m.asCPlusPlus(), []string{standard, "-fpch-instantiate-templates", "-x", "c++-header", m.path("cuda_runtime.h")})...)
	if err != nil {
		return err
	}
	_, err = m.device.compile(ctx, slices.Concat(m.asCPlusPlus(), args), standard, "-include-pch", header, "-o", output)
	return err
}

// compileOnce compiles a part of the mock unless it is there. A failure is the tool's and not a program's, so it is no BuildError.
func (m *Mock) compileOnce(ctx context.Context, name string, args ...string) (string, error) {
	output := m.path(name)
	if _, err := os.Stat(output); err == nil {
		return output, nil
	}
	if _, err := m.device.compile(ctx, args, "-o", output); err != nil {
		return "", fmt.Errorf("building the mock CUDA runtime, which needs x86-64 and Debian's %s: %s", debianPackages, err.Error())
	}
	return output, nil
}

// Run is like Device.Run, with one of the MockOrders.
func (m *Mock) Run(ctx context.Context, order int, dir string, cpuSeconds int, executable string, args ...string) (Run, error) {
	return runLimited(ctx, dir, cpuSeconds, []string{fmt.Sprint("MOCK_CUDA_ORDER=", order), "ASAN_OPTIONS=", "LSAN_OPTIONS="}, executable, args)
}
