// Package whysweepslows has no code, because why-sweep-slows is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whysweepslows
