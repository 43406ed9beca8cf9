// Package whytreedecays has no code, because why-tree-decays is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whytreedecays
