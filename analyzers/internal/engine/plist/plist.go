// Package plist works on slices that several paths share, and so never changes one in place.
package plist

import "slices"

// Filter returns the elements to keep. If that is all of them, it returns the list itself.
func Filter[T any](list []T, keep func(T) bool) []T {
	drop := func(element T) bool { return !keep(element) }
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// With returns the list with more elements.
func With[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }

// Newest returns the last n elements, or all if there are fewer.
func Newest[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// Changed returns a list in which change has been applied to a copy of each element.
func Changed[T any](list []T, change func(*T)) []T {
	list = slices.Clone(list)
	for i := range list {
		change(&list[i])
	}
	return list
}
