// Package whymarginissafe has no code, because why-margin-is-safe is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whymarginissafe
