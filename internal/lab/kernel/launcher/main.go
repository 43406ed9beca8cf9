// Launcher is the executable that the kernel spec starts. It rebuilds and then runs the kernel.
package main

import (
	"log"
	"os"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: launcher COURSE GO-DIRECTORY CONNECTION-FILE (Jupyter runs this; you run `broadphase lab`)")
	}
	if err := kernel.Launch(course.Course{Root: os.Args[1]}, os.Args[2], os.Args[3]); err != nil {
		log.Fatalf("the kernel could not start: %v: run `broadphase lab` in %s to set it up again", err, os.Args[1])
	}
}
