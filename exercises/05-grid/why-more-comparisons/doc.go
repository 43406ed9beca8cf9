// Package whymorecomparisons has no code, because why-more-comparisons is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whymorecomparisons
