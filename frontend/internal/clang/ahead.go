package clang

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Ahead is a parse that has the start of a text and waits for the rest: the start ends in an
// #include of a pipe. Unlike a precompiled preamble, that gives the very tree of an ordinary parse.
type Ahead struct {
	lib    *Library
	start  Input
	filler []byte
	pipe   *os.File

	// These are set once done is closed. The unit is nil if libclang could not start.
	done          chan struct{}
	unit          *Unit
	main, piped   uint32 // the first location of each file
	includeLength int
}

// ParseAhead begins on the start of a text, which must end between two tokens. The filler has the
// same length and ends on the same line, but holds no tokens. It goes before the rest, since USRs
// and the names of unnamed types hold places. Temporary files go in scratch.
func (lib *Library) ParseAhead(start Input, filler []byte, scratch string) (*Ahead, error) {
	if strings.ContainsAny(scratch+filepath.Base(start.Path), "\"\\\r\n") {
		return nil, errors.New("an #include cannot name the pipe")
	}
	dir, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return nil, err
	}
	reader, writer, err := os.Pipe()
	release := func() { _, _ = reader.Close(), os.RemoveAll(dir) }
	link := filepath.Join(dir, filepath.Base(start.Path)) // USRs hold that name too
	if err == nil {
		err = os.Symlink(fmt.Sprint("/dev/fd/", reader.Fd()), link)
	}
	if err != nil {
		release()
		return nil, errors.Join(err, writer.Close())
	}
	include := "\n#include \"" + link + "\"\n"
	main := Input{Path: start.Path, Text: append(slices.Clone(start.Text), include...), Args: start.Args}
	start.Text = main.Text[:len(start.Text)]
	a := &Ahead{lib: lib, start: start, filler: filler, pipe: writer, done: make(chan struct{}), includeLength: len(include)}
	go func() {
		defer close(a.done)
		defer release()
		if a.unit, _ = lib.parseUnchecked(main); a.unit != nil {
			a.main, a.piped = a.unit.startOf(main.Path), a.unit.startOf(link)
		}
	}()
	return a, nil
}

// Suits reports whether an input has the start that was parsed.
func (a *Ahead) Suits(in Input) bool {
	return in.Path == a.start.Path && slices.Equal(in.Args, a.start.Args) &&
		len(in.Text) > len(a.start.Text) && bytes.HasPrefix(in.Text, a.start.Text)
}

// Finish returns what Parse would for an input that Suits accepts. The Ahead cannot be used again.
func (a *Ahead) Finish(in Input) (*Unit, error) {
	cut := len(a.start.Text)
	_, err := a.pipe.Write(slices.Concat(a.filler, in.Text[cut:]))
	err = errors.Join(err, a.pipe.Close())
	if <-a.done; err != nil || a.piped == 0 { // Clang gave up before the pipe, or cannot open it
		a.Abandon()
		return a.lib.Parse(in)
	}
	lastLineEnd := a.main + uint32(cut+a.includeLength-1) // where Clang puts the end of the input
	a.unit.stretches = []stretch{
		{a.piped, a.piped + uint32(len(in.Text)), 0},
		{a.main, a.main + uint32(cut), 0},
		{lastLineEnd, lastLineEnd + 1, len(in.Text) - 1},
	}
	return a.unit.checked()
}

// Abandon frees a parse that is not going to be finished, without waiting for it.
func (a *Ahead) Abandon() {
	_ = a.pipe.Close()
	go func() {
		if <-a.done; a.unit != nil {
			a.unit.Close()
		}
	}()
}
