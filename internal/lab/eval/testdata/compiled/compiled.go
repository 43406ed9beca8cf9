// Package compiled is a test fixture that gets bindings like a package in reference/.
// Its generic code uses unexported variables, types, functions and methods.
package compiled

import (
	"iter"
	"slices"
)

var (
	callCount int
	names     = []string{"zero", "one", "two"}
)

type counter struct{ n int }

func (c *counter) increment() int { c.n++; return c.n }

func recordCall() { callCount++ }

// Calls is a compiled function that returns callCount, which interpreted generic code increments.
func Calls() int { return callCount }

// Label returns the English name of each index of items, modulo 3.
func Label[T any](items []T) (labels []string) {
	recordCall()
	c := counter{-1}
	for range items {
		labels = append(labels, names[c.increment()%len(names)])
	}
	return labels
}

// A Queue is a generic FIFO queue.
type Queue[T any] struct{ items []T }

// Push appends item to the queue.
func (q *Queue[T]) Push(item T) { q.items = append(q.items, item) }

// All returns an iterator over the items in FIFO order.
func (q *Queue[T]) All() iter.Seq[T] { return slices.Values(q.items) }

// Numbers returns a Queue that the compiler has instantiated.
func Numbers() *Queue[int] { return &Queue[int]{[]int{1, 2}} }

// Sum adds up numbers. Its parameter has an instantiated generic type.
func Sum(numbers iter.Seq[int]) (sum int) {
	for n := range numbers {
		sum += n
	}
	return sum
}

// RunOnGoroutine calls f on a new goroutine, and waits for it to return.
func RunOnGoroutine(f func()) {
	done := make(chan bool)
	go func() {
		defer close(done)
		f()
	}()
	<-done
}
