// Package whymotionmatters has no code, because why-motion-matters is a written question.
// This file lets patterns such as ./exercises/*/*/ match only Go packages.
package whymotionmatters
