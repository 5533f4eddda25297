package source

import (
	"os"
	"sync"
)

// Files reads each file once. It is safe for concurrent use, and its zero value reads from disk.
type Files struct {
	overlay map[string][]byte

	mu   sync.Mutex
	read map[string]*File
}

// NewFiles returns Files in which overlay, by absolute path, stands in for what is on disk.
func NewFiles(overlay map[string][]byte) *Files { return &Files{overlay: overlay} }

// File returns the file at an absolute path. One that cannot be read is empty, since a finding
// is worth showing without its source line.
func (s *Files) File(path string) *File {
	s.mu.Lock()
	defer s.mu.Unlock()
	if file, ok := s.read[path]; ok {
		return file
	}
	content, ok := s.overlay[path]
	if !ok {
		content = readRegular(path)
	}
	if s.read == nil {
		s.read = map[string]*File{}
	}
	s.read[path] = NewFile(content)
	return s.read[path]
}

// readRegular leaves devices and pipes alone: reading one may never end.
func readRegular(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, _ := os.ReadFile(path)
	return content
}
