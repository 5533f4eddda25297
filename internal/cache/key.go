package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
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
		hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
		hash.Write([]byte(part))
	}
	return Key(hash.Sum(nil))
}

// build tells executables apart by their content, so that CI may build the same one anew. Reading it
// all would take longer than a cached run, so only its start is hashed, where Go's linker puts the build ID.
var build = sync.OnceValue(func() string {
	const prefixSize = 32 << 10
	start := make([]byte, prefixSize)
	path, _ := os.Executable()
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		_, err = io.ReadFull(file, start)
	}
	if err != nil {
		return fmt.Sprint("process ", os.Getpid()) // shares nothing with another run
	}
	digest := sha256.Sum256(start)
	return string(digest[:])
})
