package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Replacement is the next content of a file, written beside it so that a rename can put it in place.
type Replacement struct {
	Path      string
	temporary string
}

// NewReplacement keeps the mode and the owner of the file at path, if there is one.
func NewReplacement(path string, content []byte) (Replacement, error) {
	mode := fs.FileMode(0o666)
	earlier, err := os.Stat(path)
	if err == nil {
		mode = 0o600 // until it has the earlier file's owner
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Replacement{}, err
	}
	dir, _ := filepath.Split(path) // not cleaned: ".." may follow a link
	r := Replacement{path, dir + ".omplint-" + rand.Text()}
	file, err := os.OpenFile(r.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return Replacement{}, err
	}
	if _, err = file.Write(content); err == nil && earlier != nil {
		err = inherit(file, earlier)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		r.Discard()
	}
	return r, err
}

func inherit(file *os.File, earlier fs.FileInfo) error {
	if owner, ok := earlier.Sys().(*syscall.Stat_t); ok {
		// As far as the user may: anyone can keep a group that they are in, only root an owner.
		_ = file.Chown(-1, int(owner.Gid))
		_ = file.Chown(int(owner.Uid), -1)
	}
	return file.Chmod(earlier.Mode())
}

// Commit puts the content in place, or else discards it.
func (r Replacement) Commit() error {
	err := os.Rename(r.temporary, r.Path)
	if err != nil {
		r.Discard()
	}
	return err
}

// Discard leaves the file as it is.
func (r Replacement) Discard() { _ = os.Remove(r.temporary) }
