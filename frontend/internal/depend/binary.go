package depend

import (
	"encoding/binary"
	"strings"

	"omplint/internal/cache"
)

// Bytes returns the record in the form that Parse reads. A run with nothing to do reads one for
// each file, which is why this is not left to a general encoding.
func (r *Record) Bytes(checkout cache.Checkout) []byte {
	w := writer{checkout: checkout}
	w.files(r.own)
	w.files(r.system)
	w.number(int64(len(r.lookups)))
	for _, l := range r.lookups {
		w.text(strings.Join(l.names, "/"))
		w.number(int64(len(l.dirs)))
		for _, dir := range l.dirs {
			w.version(dir.version)
			w.text(dir.found)
		}
	}
	w.number(int64(len(r.listings)))
	for _, dir := range r.listings {
		w.version(dir.version)
		w.text(dir.found)
	}
	return w.data
}

// Parse reads what Bytes wrote, and reports whether that is what it was.
func Parse(data []byte, checkout cache.Checkout) (*Record, bool) {
	in := &reader{data: data, copied: string(data), checkout: checkout}
	r := &Record{own: in.files(), system: in.files()}
	r.lookups = make([]lookup, in.count())
	for i := range r.lookups {
		l := lookup{names: strings.Split(in.text(), "/"), dirs: make([]searched, in.count())}
		for j := range l.dirs {
			l.dirs[j] = searched{in.version(), in.text()}
		}
		r.lookups[i] = l
	}
	for range in.count() {
		r.listings = append(r.listings, searched{in.version(), in.text()})
	}
	return r, !in.damaged && in.at == len(data)
}

type writer struct {
	data     []byte
	checkout cache.Checkout
}

func (w *writer) number(n int64) { w.data = binary.AppendVarint(w.data, n) }

func (w *writer) text(s string) {
	w.number(int64(len(s)))
	w.data = append(w.data, s...)
}

func (w *writer) version(v version) {
	w.text(w.checkout.Strip(v.path))
	w.number(v.stamp.Size)
	w.number(v.stamp.Changed)
	w.number(int64(v.stamp.Inode))
}

func (w *writer) files(files []file) {
	w.number(int64(len(files)))
	for _, f := range files {
		w.version(f.version)
		w.text(string(f.hash[:]))
	}
}

type reader struct {
	data     []byte
	copied   string // of data, for all texts to share
	at       int
	damaged  bool
	checkout cache.Checkout
}

func (r *reader) number() int64 {
	value, n := binary.Varint(r.data[r.at:])
	r.at, r.damaged = r.at+max(n, 0), r.damaged || n <= 0
	return value
}

// count reads the number of things that follow, each of which takes at least a byte.
func (r *reader) count() int {
	n := r.number()
	if r.damaged = r.damaged || n < 0 || n > int64(len(r.data)-r.at); r.damaged {
		return 0
	}
	return int(n)
}

func (r *reader) text() string {
	n := r.count()
	r.at += n
	return r.copied[r.at-n : r.at]
}

func (r *reader) version() version {
	return version{r.checkout.Restore(r.text()), stamp{r.number(), r.number(), uint64(r.number())}}
}

func (r *reader) files() []file {
	files := make([]file, r.count())
	for i := range files {
		files[i].version = r.version()
		copy(files[i].hash[:], r.text())
	}
	return files
}
