//go:build e2e

// Package editors tests the set-ups of docs/editors.md in the real editors, which
// install-test-tools.sh provides. Each opens testdata/scale.c, sees the misspelt pragma flagged,
// takes the quick fix, sees the finding go without saving, and hovers over the directive.
// Neovim and VS Code also open examples/heat as it is shipped.
package editors

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// giveUp only keeps a broken test from hanging.
const giveUp = 8 * time.Minute

func TestMain(m *testing.M) {
	if err := runWithOmplint(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithOmplint(m *testing.M) error {
	bin, err := os.MkdirTemp("", "omplint-editors-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(bin) }()
	if output, err := exec.Command("go", "build", "-o", bin, "../cmd/omplint").CombinedOutput(); err != nil {
		return fmt.Errorf("building omplint: %w\n%s", err, output)
	}
	tools, err := filepath.Abs(".tools/bin")
	if err != nil {
		return err
	}
	if err := os.Setenv("PATH", bin+":"+tools+":"+os.Getenv("PATH")); err != nil {
		return err
	}
	m.Run()
	return nil
}

// user has an empty home, and a project that holds scale.c.
type user struct {
	t             *testing.T
	home, project string
}

func newUser(t *testing.T) user {
	home := t.TempDir()
	u := user{t, home, filepath.Join(home, "c++ project")}
	u.write("c++ project/.git/HEAD", "ref: refs/heads/main\n")
	u.write("c++ project/scale.c", read(t, "testdata/scale.c"))
	return u
}

func (u user) write(name, text string) (path string) {
	path = filepath.Join(u.home, name)
	must(u.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(u.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// copyExample returns a copy of examples/heat, and the first line of what "omplint ." says in it.
func (u user) copyExample() (dir, finding string) {
	dir = filepath.Join(u.home, "heat")
	must(u.t, os.CopyFS(dir, os.DirFS("../examples/heat")))
	check := u.command("omplint", "--no-cache", ".")
	check.Dir = dir
	text, _ := check.Output() // it exits with 1
	finding, _, _ = strings.Cut(string(text), "\n")
	if !strings.Contains(finding, ": error: ") {
		u.t.Fatalf("the example has no error:\n%s", text)
	}
	return dir, finding
}

// writeDownloads returns a folder that has the same fault in cuda/download.cu and in hip/download.hip.
func (u user) writeDownloads() (dir string) {
	text := read(u.t, "testdata/download.hip")
	u.write("downloads/cuda/download.cu", strings.ReplaceAll(text, "hip", "cuda"))
	u.write("downloads/hip/download.hip", text)
	return filepath.Join(u.home, "downloads")
}

func (u user) command(program string, args ...string) *exec.Cmd {
	// The test's own context ends before its clean-ups run.
	ctx, cancel := context.WithTimeout(context.Background(), giveUp)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	if cmd.Err != nil {
		u.t.Fatalf("%v; run editors/install-test-tools.sh", cmd.Err)
	}
	// A launcher may not pass a signal on, so its whole group is ended.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.Dir, cmd.WaitDelay = u.project, 5*time.Second
	cmd.Env = append(os.Environ(), "HOME="+u.home, "LC_ALL=C.UTF-8")
	for variable, dir := range map[string]string{"CONFIG": ".config", "CACHE": ".cache", "DATA": ".local/share", "STATE": ".local/state"} {
		cmd.Env = append(cmd.Env, "XDG_"+variable+"_HOME="+filepath.Join(u.home, dir))
	}
	return cmd
}

func (u user) run(program string, args ...string) string {
	u.t.Helper()
	return output(u.t, u.command(program, args...))
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, text)
	}
	return string(text)
}

// setUp returns the first block of code under a heading of the manual.
func setUp(t *testing.T, heading string) string {
	match := regexp.MustCompile("(?s)# " + heading + "\n.*?```\\w+\n(.*?)```").FindStringSubmatch(read(t, "../docs/editors.md"))
	if match == nil {
		t.Fatalf("docs/editors.md has no code under %q", heading)
	}
	return match[1]
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// What an editor's script prints when it has done each step.
const (
	flagged = "flagged: opm\n"
	fixed   = " */ #pragma omp target map(tofrom: a[0:8])\n"
	hovered = "(implicit): passes the value in"
)

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func TestNeovim(t *testing.T) {
	u := newUser(t)
	init := u.write(".config/nvim/init.lua", setUp(t, "Neovim"))
	wantText(t, u.run("nvim", "--headless", "-u", init, "-l", absolute(t, "testdata/neovim.lua")), flagged, "page: # ignored-directive", fixed, hovered)
}

func TestExampleInNeovim(t *testing.T) {
	u := newUser(t)
	init := u.write(".config/nvim/init.lua", setUp(t, "Neovim"))
	dir, finding := u.copyExample()
	nvim := u.command("nvim", "--headless", "-u", init, "-l", absolute(t, "testdata/neovim_example.lua"), "rod.c")
	nvim.Dir = dir
	wantText(t, output(t, nvim), finding)
}

func TestCUDAAndHIPInNeovim(t *testing.T) {
	u := newUser(t)
	init := u.write(".config/nvim/init.lua", setUp(t, "Neovim"))
	dir := u.writeDownloads()
	for _, name := range []string{"cuda/download.cu", "hip/download.hip"} {
		got := u.run("nvim", "--headless", "-u", init, "-l", absolute(t, "testdata/neovim_example.lua"), filepath.Join(dir, name))
		wantText(t, got, filepath.Base(name)+":9:3: error: ", "[async-use-after-free]")
	}
}

func TestCUDAAndHIPInEmacs(t *testing.T) {
	u := newUser(t)
	init := u.write(".emacs", setUp(t, "Emacs"))
	got := u.run("emacs", "--batch", "-l", init, "--eval", `(dolist (name '("a.cu" "a.cuh" "a.hip")) (find-file name) (princ major-mode))`)
	wantText(t, got, strings.Repeat("c++-mode", 3))
}

func TestEmacs(t *testing.T) {
	for _, client := range []string{"Eglot", "lsp-mode"} {
		t.Run(client, func(t *testing.T) {
			u := newUser(t)
			if client == "lsp-mode" { // 8.0 miscounts UTF-16
				u.write("c++ project/scale.c", strings.ReplaceAll(read(t, "testdata/scale.c"), "😀", "€"))
			}
			init := u.write(".emacs", setUp(t, client))
			got := u.run("emacs", "--batch", "-l", init, "-l", absolute(t, "testdata/emacs.el"), "-f", "try-"+strings.ToLower(client))
			wantText(t, got, flagged, fixed, hovered)
		})
	}
}

func TestHelix(t *testing.T) {
	u := newUser(t)
	u.write(".config/helix/languages.toml", setUp(t, "Helix"))
	tmux := func(args ...string) string {
		return u.run("tmux", append([]string{"-u", "-S", filepath.Join(u.home, "tmux")}, args...)...)
	}
	tmux("new-session", "-d", "-x", "160", "-y", "30", "hx", "scale.c")
	defer tmux("kill-session")
	await := func(text string, shown bool, keysToRepeat ...string) {
		t.Helper()
		for deadline := time.Now().Add(giveUp); ; time.Sleep(200 * time.Millisecond) {
			screen := tmux("capture-pane", "-p")
			if strings.Contains(screen, text) == shown {
				return
			}
			if time.Now().After(deadline) {
				t.Fatalf("want %q shown: %t\n%s", text, shown, screen)
			}
			if len(keysToRepeat) > 0 {
				tmux(append([]string{"send-keys"}, keysToRepeat...)...)
			}
		}
	}
	const mark = "●"
	await(mark, true)
	tmux("send-keys", "]", "d")
	await("ignored-directive", true)
	tmux("send-keys", "Space", "a")
	await("Suppress ignored-directive here", true)
	tmux("send-keys", "Enter")
	await("#pragma omp target", true)
	await(hovered, true, "Space", "k")
	await(mark, false)
}

func TestVSCode(t *testing.T) {
	for _, args := range [][]string{{"ci"}, {"run", "package"}} {
		npm := exec.CommandContext(t.Context(), "npm", args...)
		npm.Dir = "vscode"
		output(t, npm)
	}
	u := newUser(t)
	// VS Code takes its PATH from a login shell.
	omplint, err := exec.LookPath("omplint")
	must(t, err)
	must(t, os.Symlink(omplint, filepath.Join(u.home, "omplint")))
	example, finding := u.copyExample()
	u.write(".local/share/code-server/User/settings.json",
		`{"files.autoSave": "off", "workbench.startupEditor": "none", "workbench.editor.useModal": "off", "chat.disableAIFeatures": true}`)
	// The script mends both.
	u.write(".local/share/code-server/Machine/settings.json", `{"omplint.path": "/no/[such](command:a)"}`)
	u.write("c++ project/.vscode/settings.json", `{"omplint.path": "${workspaceFolder}/../omplint", "omplint.arguments": ["-Idriver"]}`)
	extensions := "--extensions-dir=" + filepath.Join(u.home, "extensions")
	u.run("code-server", extensions, "--install-extension", absolute(t, "vscode/omplint.vsix"))

	password := "PASSWORD=" + rand.Text()
	server := u.command("code-server", extensions, "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust")
	// With an empty gallery, code-server asks no marketplace for anything.
	server.Env = append(server.Env, password, "EXTENSIONS_GALLERY={}")
	log, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	defer func() {
		_ = server.Cancel()
		_ = server.Wait()
	}()
	var address string
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "HTTP server listening on ")
	}
	if address == "" {
		t.Fatal("code-server ended before it listened")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()

	chromium, err := exec.LookPath("chromium")
	must(t, err)
	browse := u.command("node", absolute(t, "vscode/test/code-server.mjs"), address, chromium, example, u.writeDownloads())
	browse.Env = append(browse.Env, password)
	wantText(t, output(t, browse),
		"notification: No file is checked until the setting omplint.path is mended: \"/no/[such]\u2060(command:a)\" does not exist\n",
		"notifications: 1\ntab: Remote", "example: "+finding+"\n",
		"notification: No file is checked until the setting omplint.arguments is mended: unknown flag -Idriver; compiler flags go after",
		"notifications: 1\ntab: Workspace", "flagged: [Ln 3, Col 21]", "link: ignored-directive\n", "page: ignored-directive\n", fixed, hovered,
		"download.cu: [Ln 9, Col 3]", "download.hip: [Ln 9, Col 3]")
}
