// Package simulation has only tests. They run the grade command against the
// simulated Canvas and Moodle of internal/testkit/lms, import its output, and
// check what each student then sees on the platform:
//
//   - No student receives another student's or team's data.
//   - Each grade follows from that student's own attempts. It may need
//     review only if the grader's inputs leave it uncertain.
//   - Grading again with the same inputs changes nothing.
//
// To run more random histories than the default, pass -rapid.checks=N and -rapid.seed=N.
package simulation
