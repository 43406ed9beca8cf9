// Package variants implements algorithms that are for study only: literal
// interpretations of the documents that miss pairs or do redundant work,
// deliberate bugs, and the optimization stages from the uniform grid to package
// fast.
//
// The reference packages are correct by default. Each variant is composed from the
// steps that they export. Labels such as B-E7 refer to docs/errata.md.
package variants
