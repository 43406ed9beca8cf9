package main

import (
	"fmt"
	"sync"
)

// A trailing comment is the tag by which the expected sequences name that line.

func loops() int { // loops
	sum := 0                 // init
	for i := 0; i < 3; i++ { // for
		if i == 1 { // if
			continue // continue
		}
		sum += i // add
	}
	for range 2 { // range
		sum++ // increment
	}
	for range 0 { // empty
		sum--
	}
	for { // forever
		if sum++; sum > 5 { // test
			return sum // return
		}
	}
}

func factorial(n int) int { // factorial
	if n == 1 { // if
		return 1 // base
	}
	return n * factorial(n-1) // recurse
}

func closures() int { // closures
	var getters []func() int // var
	for i := range 2 {       // range
		getters = append(getters, func() int { // literal
			return i + 1 // get
		})
	}
	return 10*getters[0]() + getters[1]() // return
}

func deferred() (n int) { // deferred
	defer func() { // defer
		n *= 2 // double
	}() // end
	return 21 // return
}

func fail(list []int) int { // fail
	return list[3] // index
}

func recovered() (n int) { // recovered
	defer func() { // defer
		if recover() != nil { // recover
			n = 7 // assign
		}
	}() // end
	return fail(nil) // call
}

func classify(n int) (_ string, isEven bool) { // classify
	if n < 0 { // negative
		return "negative", false
	} else if isEven = n%2 == 0; isEven { // even
		return // bare
	}
	return "odd", isEven // odd
}

func switches(value any) (n int) { // switches
	switch n++; n { // switch
	case 0:
		n = 100
	case 1: // one
		fallthrough // fallthrough
	default: // default
		n++ // increment
	}
	switch typed := value.(type) { // type
	case string:
		return len(typed)
	case int: // int
		return n + typed // return
	}
	panic("unreachable")
}

func selects() int { // selects
	channel := make(chan int, 1) // make
	for {                        // for
		select { // select
		case received := <-channel: // receive
			return received // return
		default: // default
			channel <- 4 // send
		}
	}
}

func jumps() int { // jumps
	n := 0 // init
again:
	n++        // increment
	if n < 2 { // if
		goto again // goto
	}
outer:
	for i := range 3 { // outer
		for { // inner
			if i == 0 { // first
				continue outer // continue
			}
			break outer // break
		}
	}
	return n // return
}

func shadowing(x int) (result int) { // shadowing
	{
		x, result := "inner", 5 // inner
		if x == "inner" {       // if
			const x = 2
			return x + result // return
		}
	}
	return x
}

type stack[E any] struct{ items []E }

func (s *stack[E]) push(items ...E) { // push
	s.items = append(s.items, items...) // append
} // pushed

func generics[E any](item E) int { // generics
	var s stack[E]      // var
	s.push(item, item)  // call
	return len(s.items) // return
}

func countUp(yield func(int) bool) { // countUp
	for i := 0; yield(i); i++ { // yield
	}
} // done

func iterators() int { // iterators
	for i := range countUp { // range
		if i == 1 { // if
			return factorial(i) // return
		}
	}
	return -1
}

type flag bool

var parseFlag = func(isSet flag) (count int) { // parseFlag
	for isSet { // for
		isSet, count = false, 1 // clear
	}
	return // return
}

func goroutines() int {
	var group sync.WaitGroup
	var mutex sync.Mutex
	counts := map[int]int{}
	for worker := range 4 {
		group.Go(func() {
			for i := range 50 {
				mutex.Lock()
				counts[100*worker+i] = factorial(2)
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	return len(counts)
}

type label int

func (l label) String() string { return fmt.Sprint("label ", int(l)) }

func stringers(l label) label { // stringers
	return l + 1 // return
}
