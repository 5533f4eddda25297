package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestKeysTellPartsApart(t *testing.T) {
	if NewKey("ab", "c") == NewKey("a", "bc") {
		t.Error("the keys are equal")
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c, key := Open(t.TempDir()+"/new", DefaultLimit), NewKey("test")
	c.Put(NewKey("other"), []byte("other"))
	other, _ := os.ReadFile(c.path(NewKey("other")))
	for name, spoil := range map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"cut short": func(entry []byte) []byte { return entry[:len(entry)-1] },
		"changed":   func(entry []byte) []byte { return bytes.Replace(entry, []byte("data"), []byte("date"), 1) },
		"swapped":   func([]byte) []byte { return other },
	} {
		c.Put(key, []byte("data"))
		if got, _ := c.Get(key); string(got) != "data" {
			t.Fatalf("got %q", got)
		}
		entry, _ := os.ReadFile(c.path(key))
		if err := os.WriteFile(c.path(key), spoil(entry), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, ok := c.Get(key); ok {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestUnusableCacheHoldsNothing(t *testing.T) {
	for _, dir := range []string{"", os.DevNull + "/cache"} {
		c := Open(dir, DefaultLimit)
		c.Put(NewKey(), []byte("data"))
		if got, ok := c.Get(NewKey()); ok {
			t.Errorf("%q: got %q", dir, got)
		}
	}
}

func TestSizeIsBoundedAndUseCounts(t *testing.T) {
	const limit = 1 << 20
	dir, data := t.TempDir(), make([]byte, limit/32)
	if err := os.WriteFile(dir+"/not ours", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for i := range 100 { // each a run of its own, a day after the last
		c, key := Open(dir, limit), NewKey(fmt.Sprint(i))
		c.Put(key, data)
		day := time.Now().AddDate(0, 0, i-200)
		if err := os.Chtimes(c.path(key), day, day); err != nil {
			t.Fatal(err)
		}
		if _, ok := c.Get(NewKey("0")); !ok {
			t.Fatalf("run %d lost the entry that every run uses", i)
		}
		c.Trim()
	}
	entries, _ := filepath.Glob(dir + "/*")
	if _, err := os.Stat(dir + "/not ours"); err != nil || len(entries)*len(data) > limit {
		t.Errorf("%d files are left (%v)", len(entries), err)
	}
}

func TestAProjectDoesNotEvictItself(t *testing.T) {
	const limit, files = 1 << 20, 8
	dir, data := t.TempDir(), make([]byte, limit/2)
	run := func(project string) (hits int) {
		c := Open(dir, limit)
		defer c.Trim()
		for i := range files {
			if _, ok := c.Get(NewKey(project, fmt.Sprint(i))); ok {
				hits++
			}
			c.Put(NewKey(project, fmt.Sprint(i)), data)
		}
		return hits
	}
	if first, second := run("large"), run("large"); first != 0 || second != files {
		t.Errorf("the runs found %d and %d entries", first, second)
	}
	if run("other"); run("large") != 0 {
		t.Error("another project's run did not make room")
	}
}

func TestOnlyPathsInTheCheckoutMove(t *testing.T) {
	for text, want := range map[string]string{
		"/src/app":                       "/new",
		"-I/src/app/x -I/src/app":        "-I/new/x -I/new",
		"(lambda at /src/app/a.h:1:2)":   "(lambda at /new/a.h:1:2)",
		"/src/app2/a.h /usr/src/app/a.h": "/src/app2/a.h /usr/src/app/a.h",
	} {
		stripped := Checkout("/src/app").Strip(text)
		if got := Checkout("/new").Restore(stripped); got != want || Checkout("/src/app").Restore(stripped) != text {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestReadersSeeWholeEntries(t *testing.T) {
	dir, key := t.TempDir(), NewKey()
	var runs sync.WaitGroup
	for fill := range byte(4) {
		runs.Go(func() {
			c := Open(dir, DefaultLimit)
			for range 20 {
				c.Put(key, bytes.Repeat([]byte{fill}, 1<<16))
				if got, ok := c.Get(key); !ok || bytes.Count(got, got[:1]) != 1<<16 {
					t.Error("an entry was missing or mixed")
				}
			}
		})
	}
	runs.Wait()
}
