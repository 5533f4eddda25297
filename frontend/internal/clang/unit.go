package clang

import (
	"fmt"
	"runtime"
	"unsafe"
)

// Input is a file to parse.
type Input struct {
	Path string // need not exist
	Text []byte
	// Args are Clang's own flags, such as -x and -std.
	Args []string
}

// Unit is a parsed file. Its cursors and types are valid until Close.
type Unit struct {
	lib    *Library
	handle uintptr
	// stretches says where the text lies among Clang's locations, which are numbers in one space.
	stretches []stretch
}

// A stretch is the locations from first to last, which stand for the offsets from a given one on.
type stretch struct {
	first, last uint32
	offset      int
}

// Parse parses a file. If Clang finds errors in it, the first is returned as a *Diagnostic.
func (lib *Library) Parse(in Input) (*Unit, error) {
	u, err := lib.parseUnchecked(in)
	if err != nil {
		return nil, err
	}
	start := u.startOf(in.Path)
	u.stretches = []stretch{{start, start + uint32(len(in.Text)), 0}}
	return u.checked()
}

func (lib *Library) parseUnchecked(in Input) (*Unit, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pin := func(text string) *byte {
		start := unsafe.StringData(text + "\x00")
		pinner.Pin(start)
		return start
	}
	args := make([]*byte, len(in.Args)+1)
	for i, arg := range in.Args {
		args[i] = pin(arg)
	}
	file := &cxUnsavedFile{name: pin(in.Path), contents: unsafe.SliceData(in.Text), length: uint64(len(in.Text))}
	pinner.Pin(file.contents)

	u := &Unit{lib: lib}
	if status := lib.parse(lib.index, in.Path, &args[0], int32(len(in.Args)), file, 1, 0, &u.handle); status != 0 {
		return nil, fmt.Errorf("libclang could not start on the file with the flags %q (status %d)", in.Args, status)
	}
	return u, nil
}

// startOf returns the first location of a file, or 0 if the unit has not read it.
func (u *Unit) startOf(path string) uint32 {
	return u.lib.locationForOffset(u.handle, u.lib.getFile(u.handle, path), 0).raw
}

// checked closes a unit that has an error.
func (u *Unit) checked() (*Unit, error) {
	if d := u.firstError(); d != nil {
		u.Close()
		return nil, d
	}
	return u, nil
}

// offset turns a location into an offset in the parsed text, or -1.
func (u *Unit) offset(raw uint32) int {
	for _, s := range u.stretches {
		if raw != 0 && s.first <= raw && raw <= s.last {
			return s.offset + int(raw-s.first)
		}
	}
	return -1
}

// Close frees the unit.
func (u *Unit) Close() { u.lib.disposeUnit(u.handle) }

// Declarations lists the top-level declarations, and among them every function
// whose definition was instantiated from a template.
func (u *Unit) Declarations() []Cursor { return u.cursor(u.lib.unitCursor(u.handle)).Children() }

func (u *Unit) cursor(c cxCursor) Cursor { return Cursor{c, u} }
