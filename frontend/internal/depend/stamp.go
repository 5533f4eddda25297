package depend

import (
	"io/fs"
	"syscall"
	"time"
)

// stamp changes whenever a file's content or a directory's listing does. Unlike the time of
// modification, the time of the inode's last change cannot be set back.
type stamp struct {
	Size, Changed int64
	Inode         uint64
}

// missing is the stamp of what does not exist. The zero stamp equals that of nothing.
var missing = stamp{Size: -1}

// settling is the coarsest step of a file system's clock. Until it has passed, a second change
// might leave a stamp as it is.
const settling = 2 * time.Second

func stampOf(info fs.FileInfo) stamp {
	if info == nil {
		return missing
	}
	stat := info.Sys().(*syscall.Stat_t)
	return stamp{Size: info.Size(), Changed: changed(stat).Nano(), Inode: stat.Ino}
}

// settled returns the stamp if it can be relied on, and else the zero stamp.
func (s stamp) settled(now time.Time) stamp {
	if s.Changed > now.Add(-settling).UnixNano() {
		return stamp{}
	}
	return s
}
