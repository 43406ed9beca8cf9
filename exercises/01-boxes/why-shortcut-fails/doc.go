// Package whyshortcutfails has no code, because why-shortcut-fails is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whyshortcutfails
