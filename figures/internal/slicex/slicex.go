// Package slicex provides the generic slice functions that package slices lacks.
package slicex

// Map returns the results of applying transform to each of items.
func Map[T, U any](items []T, transform func(T) U) []U {
	result := make([]U, len(items))
	for i, item := range items {
		result[i] = transform(item)
	}
	return result
}
