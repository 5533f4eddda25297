package lsp

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

// process is the id of the editor's process. The end of the input does not always show that the
// editor has gone, since a child of it may hold the pipe open.
type process int32

func (p process) isRunning() bool {
	if p <= 0 || errors.Is(syscall.Kill(int(p), 0), syscall.ESRCH) {
		return false
	}
	// A process that nobody has waited for keeps its id. Its state follows its name, in brackets.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p))
	return !bytes.HasPrefix(status[bytes.LastIndexByte(status, ')')+1:], []byte(" Z"))
}

// endWith ends the server when a process does. One that is not to be seen from the start is taken
// to run elsewhere, as outside the server's container.
func (s *server) endWith(editor process) {
	if !editor.isRunning() {
		return
	}
	go func() {
		for editor.isRunning() {
			select {
			case <-s.ended:
				return
			case <-time.After(watchInterval):
			}
		}
		s.exit(errors.New("the editor's process has ended"))
	}()
}
