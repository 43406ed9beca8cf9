// Package sandbox drops a worker's privileges with Landlock and resource limits. The grader makes
// every answer import it, so its init runs before any code of the answer. It is a second layer of
// defence, after the static checks of package rules.
package sandbox

import "example.com/broadphase/internal/harness"

func init() {
	if harness.IsWorker() {
		restrictProcess()
	}
}
