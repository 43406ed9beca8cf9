package release

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp"}

func isImage(name string) bool {
	return slices.Contains(imageExtensions, strings.ToLower(path.Ext(name)))
}

// addImages adds the images that the released statements, pages and notebooks display.
// It reads the released text, so an image that only a withheld hint displays is withheld too.
func (f fileSet) addImages(c course.Course) error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		imageURLs, err := findImageURLs(name, f[name])
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, imageURL := range imageURLs {
			if err := f.addImage(c, name, imageURL); err != nil {
				return fmt.Errorf("%s displays %q: %w", name, imageURL, err)
			}
		}
	}
	return nil
}

// findImageURLs returns the src URL of each image in content, the page or notebook at the path name.
func findImageURLs(name string, content []byte) (imageURLs []string, err error) {
	var notebook ipynb.File
	if isNotebook(name) {
		err = json.Unmarshal(content, &notebook)
	} else if isPage(name) {
		notebook.Cells = []ipynb.Cell{{Type: ipynb.Markdown, Source: ipynb.Text(content)}}
	}
	var rendered bytes.Buffer
	converter := goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, cell := range notebook.Cells {
		if cell.Type == ipynb.Markdown {
			err = errors.Join(err, converter.Convert([]byte(cell.Source), &rendered))
		}
	}
	if err != nil {
		return nil, err
	}
	document, err := goquery.NewDocumentFromReader(&rendered)
	if err != nil {
		return nil, err
	}
	return document.Find("img[src]").Map(func(_ int, image *goquery.Selection) string { return image.AttrOr("src", "") }), nil
}

// addImage adds the file that imageURL references, relative to the page at the path name, unless imageURL is a remote or
// data URL.
func (f fileSet) addImage(c course.Course, name, imageURL string) error {
	if strings.HasPrefix(imageURL, "data:") {
		return nil
	}
	target, err := url.Parse(imageURL)
	if err != nil || target.Host != "" {
		return err
	}
	file := path.Join(path.Dir(name), target.Path)
	switch top, _, _ := strings.Cut(strings.ToLower(file), "/"); {
	case target.IsAbs() || path.IsAbs(target.Path) || !fs.ValidPath(file) || strings.Contains(file, `\`):
		return errors.New("put the image in the course, and give its relative path with forward slashes")
	case top == "solutions" || strings.HasPrefix(top, "."):
		return fmt.Errorf("%s/ is never released: move the image out of it", top)
	case !isImage(file):
		return fmt.Errorf("%s is not an image: the extension must be one of %s", file, strings.Join(imageExtensions, " "))
	}
	if f[file], err = os.ReadFile(c.Path(file)); err != nil {
		return fmt.Errorf("the image cannot be read: %w", err)
	}
	return nil
}
