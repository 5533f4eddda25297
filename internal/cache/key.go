package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"sync"
)

// Key names an entry by all that its content depends on.
type Key [sha256.Size]byte

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// NewKey returns the key for a list of parts, in this build of omplint. The first part should say
// what kind of entry it is.
func NewKey(parts ...string) Key {
	hash := sha256.New()
	for _, part := range append([]string{build()}, parts...) {
		hash.Write(append(binary.AppendUvarint(nil, uint64(len(part))), part...))
	}
	return Key(hash.Sum(nil))
}

// build tells executables apart without reading them, which would take longer than a cached run.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid()) // shares nothing with another run
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
})
