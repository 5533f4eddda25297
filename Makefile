GO ?= go
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT ?= bin/tools/$(GOLANGCI_LINT_VERSION)/golangci-lint
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64

# libclang is loaded at run time, so no C compiler is needed.
export CGO_ENABLED := 0

.PHONY: build llvm demo test e2e lint tools bench dist vsix clean

# Builds bin/omplint.
build:
	$(GO) build -o bin/omplint ./cmd/omplint

# Installs LLVM if omplint finds none that it can use.
llvm: build
	@bin/omplint version >/dev/null 2>&1 || { echo "No usable LLVM was found, so one will be installed."; scripts/install-llvm.sh && bin/omplint version; }

# The example is wrong on purpose, so the demo succeeds if omplint exits with 1.
demo: llvm
	bin/omplint examples/heat; test $$? -eq 1

# Vetting is left to lint.
test: llvm
	$(GO) test -vet=off ./...

# Adds the slowest tests, and those that need other tools: a browser, editors, CMake, pre-commit, an offload runtime, the APIs' real headers.
e2e: llvm
	scripts/install-test-tools.sh
	scripts/install-api-headers.sh
	editors/install-test-tools.sh
	$(GO) test -tags e2e -timeout 30m $$(scripts/e2e-packages.sh)

lint: tools
	$(GOLANGCI_LINT) run --allow-parallel-runners ./...

tools: $(GOLANGCI_LINT)

bin/tools/%/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

# Times omplint beside the compiler, on a generated program or on yours: make bench BENCH='-p /path/to/build'
bench: llvm
	$(GO) run -tags measure ./internal/bench/cmd/bench --omplint bin/omplint $(BENCH)

# Writes an archive for each platform to dist/.
dist:
	GO="$(GO)" scripts/dist.sh $(PLATFORMS)

# Packages the VS Code extension as editors/vscode/omplint.vsix.
vsix:
	cd editors/vscode && npm ci && npm run package

clean:
	rm -rf bin dist
