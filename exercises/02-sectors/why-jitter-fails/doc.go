// Package whyjitterfails has no code, because why-jitter-fails is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whyjitterfails
