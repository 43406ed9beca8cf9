// Generate assembles the kernel's source in the course's cache: gophernotes without its
// interpreter, the adapter, and bindings for the packages that cells import.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/eval/bindgen"
	"example.com/broadphase/internal/lab/kernel"
)

// bindingsDirectory contains the generated package that registers the symbols which cells can import.
const bindingsDirectory = ".cache/kernel/bindings"

func main() {
	log.SetFlags(0)
	if err := generateKernelSources(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func generateKernelSources(ctx context.Context) error {
	c, err := course.Find(".")
	if err != nil {
		return err
	}
	files, err := loadGophernotesSources(ctx, c)
	if err != nil {
		return err
	}
	adapterFiles, err := readSources(c.Path("internal/lab/kernel/adapter"), "adapter_")
	if err != nil {
		return err
	}
	maps.Copy(files, adapterFiles)
	if err := bindgen.Write(ctx, c, bindingsDirectory, bindgen.Options{Directories: kernel.ImportableDirectories}); err != nil {
		return err
	}
	files["bindings.go"] = fmt.Appendf(nil, "package main\n\nimport _ %q\n", course.ModulePath+"/"+bindingsDirectory)

	dir := c.Path(kernel.SourceDir)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// readSources returns the non-test Go files in dir, keyed by prefix + file name, with the
// adapter's build constraint removed.
func readSources(dir, prefix string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, e := range entries {
		if name := e.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files[prefix+name] = bytes.TrimPrefix(text, []byte("//go:build adapter"))
		}
	}
	return files, nil
}
