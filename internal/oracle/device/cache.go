package device

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Recall fills verdict with what was remembered under key, and says whether there was anything.
// The key holds all that the verdict depends on, but for the device itself.
func (d *Device) Recall(key []string, verdict any) bool {
	if d.cacheDir == "" {
		return false
	}
	data, err := os.ReadFile(d.entry(key))
	return err == nil && json.Unmarshal(data, verdict) == nil
}

// Remember stores a verdict under key. An entry that was cut short is no JSON, so Recall skips it.
func (d *Device) Remember(key []string, verdict any) error {
	if d.cacheDir == "" {
		return nil
	}
	data, err := json.Marshal(verdict)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(d.cacheDir, 0o750); err != nil {
		return err
	}
	return os.WriteFile(d.entry(key), data, 0o600)
}

func (d *Device) entry(key []string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", d.version, environment(), key))
	return filepath.Join(d.cacheDir, fmt.Sprintf("%x.json", sum[:16]))
}
