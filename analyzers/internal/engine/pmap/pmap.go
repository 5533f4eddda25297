// Package pmap is a persistent map from small integers, a Patricia tree. Copying one is free, and
// comparing two that share history costs only as much as they differ.
package pmap

import (
	"math/bits"
	"sort"
)

// Map is empty when zero. The zero V stands for an absent key.
type Map[V comparable] struct{ root *node[V] }

// A node is a leaf if bit is 0. Otherwise its keys agree with key above bit and split at it.
type node[V comparable] struct {
	key, bit    uint32
	left, right *node[V]
	value       V
}

// Get returns the value of key.
func (m Map[V]) Get(key uint32) (value V) {
	n := m.root
	for n != nil && n.bit != 0 {
		if key&n.bit == 0 {
			n = n.left
		} else {
			n = n.right
		}
	}
	if n != nil && n.key == key {
		return n.value
	}
	return value
}

// Set returns the map with key bound to value.
func (m Map[V]) Set(key uint32, value V) Map[V] {
	var absent V
	if value == absent {
		return Map[V]{m.root.remove(key)}
	}
	return Map[V]{m.root.insert(&node[V]{key: key, value: value})}
}

// Each calls visit for each entry, by rising key.
func (m Map[V]) Each(visit func(key uint32, value V)) { m.root.each(visit) }

// Diff calls visit, by rising key, for each key whose values differ.
func (m Map[V]) Diff(other Map[V], visit func(key uint32, mine, theirs V)) {
	diff(m.root, other.root, visit)
}

// An Entry is a key and its value.
type Entry[V comparable] struct {
	Key   uint32
	Value V
}

// SetAll is Set for each of the entries, whose keys must rise. They share the copying of the tree.
func (m Map[V]) SetAll(entries []Entry[V]) Map[V] { return Map[V]{m.root.setAll(entries)} }

func (n *node[V]) setAll(entries []Entry[V]) *node[V] {
	if len(entries) == 0 {
		return n
	}
	// The outermost entries widen the tree until it spans the others.
	switch first, last := entries[0], entries[len(entries)-1]; {
	case n == nil || !n.spans(last.Key):
		return Map[V]{n}.Set(last.Key, last.Value).root.setAll(entries[:len(entries)-1])
	case !n.spans(first.Key):
		return Map[V]{n}.Set(first.Key, first.Value).root.setAll(entries[1:])
	}
	split := sort.Search(len(entries), func(i int) bool { return entries[i].Key&n.bit != 0 })
	return n.with(n.left.setAll(entries[:split]), n.right.setAll(entries[split:]))
}

func (n *node[V]) spans(key uint32) bool { return n.bit != 0 && (key^n.key)&^(n.bit<<1-1) == 0 }

func (n *node[V]) insert(leaf *node[V]) *node[V] {
	switch {
	case n == nil || n.bit == 0 && n.key == leaf.key:
		return leaf
	case n.spans(leaf.key) && leaf.key&n.bit == 0:
		return &node[V]{key: n.key, bit: n.bit, left: n.left.insert(leaf), right: n.right}
	case n.spans(leaf.key):
		return &node[V]{key: n.key, bit: n.bit, left: n.left, right: n.right.insert(leaf)}
	}
	bit := uint32(1) << (bits.Len32(n.key^leaf.key) - 1)
	if leaf.key&bit == 0 {
		return &node[V]{key: leaf.key, bit: bit, left: leaf, right: n}
	}
	return &node[V]{key: leaf.key, bit: bit, left: n, right: leaf}
}

func (n *node[V]) remove(key uint32) *node[V] {
	if n == nil || n.bit == 0 && n.key == key {
		return nil
	}
	if !n.spans(key) {
		return n
	}
	if key&n.bit == 0 {
		return n.with(n.left.remove(key), n.right)
	}
	return n.with(n.left, n.right.remove(key))
}

// with returns the branch n with other children.
func (n *node[V]) with(left, right *node[V]) *node[V] {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	case left == n.left && right == n.right:
		return n
	}
	return &node[V]{key: n.key, bit: n.bit, left: left, right: right}
}

func (n *node[V]) each(visit func(uint32, V)) {
	switch {
	case n == nil:
	case n.bit == 0:
		visit(n.key, n.value)
	default:
		n.left.each(visit)
		n.right.each(visit)
	}
}

func diff[V comparable](a, b *node[V], visit func(uint32, V, V)) {
	var absent V
	switch {
	case a == b:
	case b == nil:
		a.each(func(key uint32, value V) { visit(key, value, absent) })
	case a == nil:
		b.each(func(key uint32, value V) { visit(key, absent, value) })
	case a.bit == 0 && b.bit == 0 && a.key == b.key:
		if a.value != b.value {
			visit(a.key, a.value, b.value)
		}
	case a.bit == b.bit && a.spans(b.key):
		diff(a.left, b.left, visit)
		diff(a.right, b.right, visit)
	case a.bit > b.bit && a.spans(b.key):
		left, right := b.under(a.bit)
		diff(a.left, left, visit)
		diff(a.right, right, visit)
	case b.bit > a.bit && b.spans(a.key):
		left, right := a.under(b.bit)
		diff(left, b.left, visit)
		diff(right, b.right, visit)
	case a.key < b.key:
		diff(a, nil, visit)
		diff(nil, b, visit)
	default:
		diff(nil, b, visit)
		diff(a, nil, visit)
	}
}

// under places n on its side of a split at bit.
func (n *node[V]) under(bit uint32) (left, right *node[V]) {
	if n.key&bit == 0 {
		return n, nil
	}
	return nil, n
}
