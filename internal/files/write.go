package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Write gives a file its content, or fails and leaves the file as it was. It follows links, and
// also writes to pipes and devices.
func Write(path string, content []byte) error {
	earlier, err := os.Stat(path)
	switch stream := standardStream(earlier); {
	case errors.Is(err, fs.ErrNotExist):
		return create(path, content)
	case err != nil:
		return err
	case stream != nil:
		_, err = stream.Write(content)
		return err
	case !earlier.Mode().IsRegular():
		return os.WriteFile(path, content, 0o666)
	}
	// A rename would not ask whether the file may be written.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if isOnlyName(path) {
		// The directory may be closed to the user, or the file mounted into a container by itself.
		err := replace(path, content)
		if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) && !errors.Is(err, syscall.EBUSY) {
			return err
		}
	}
	return overwrite(file, content)
}

// standardStream returns standard output or standard error if it goes to that file, or else nil.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(open, info) {
			return stream
		}
	}
	return nil
}

// isOnlyName reports whether a rename would part no link, symbolic or hard, from the file.
func isOnlyName(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return !ok || stat.Nlink == 1
}

func create(path string, content []byte) error {
	if _, notLink := os.Readlink(path); notLink != nil {
		return replace(path, content)
	}
	err := os.WriteFile(path, content, 0o666)
	if target := Real(path); err != nil && isOnlyName(target) {
		_ = os.Remove(target)
	}
	return err
}

func replace(path string, content []byte) error {
	r, err := NewReplacement(path, content)
	if err != nil {
		return err
	}
	return r.Commit()
}

// overwrite truncates last, so that even a full disk has room to put the earlier content back.
func overwrite(file *os.File, content []byte) error {
	earlier, _ := os.ReadFile(file.Name())
	_, err := file.WriteAt(content, 0)
	if err = errors.Join(err, file.Sync()); err != nil {
		content = earlier
		_, _ = file.WriteAt(content, 0)
	}
	return errors.Join(err, file.Truncate(int64(len(content))))
}
