//go:build !linux

package sandbox

func restrictProcess() {}
