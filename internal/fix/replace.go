package fix

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// replacement is the next content of a file, written beside it so that a rename can put it in place.
type replacement struct {
	path, temporary string
}

func newReplacement(path string, content []byte) (replacement, error) {
	info, err := os.Stat(path)
	if err != nil {
		return replacement{}, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".omplint-fix-*")
	if err != nil {
		return replacement{}, err
	}
	r := replacement{path, file.Name()}
	if owner, ok := info.Sys().(*syscall.Stat_t); ok {
		// As far as the user may: anyone can keep a group that they are in, only root an owner.
		_ = file.Chown(-1, int(owner.Gid))
		_ = file.Chown(int(owner.Uid), -1)
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close()); err != nil {
		r.discard()
	}
	return r, err
}

func (r replacement) commit() error {
	err := os.Rename(r.temporary, r.path)
	if err != nil {
		r.discard()
	}
	return err
}

func (r replacement) discard() { _ = os.Remove(r.temporary) }
