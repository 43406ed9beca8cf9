package site

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"html/template"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A sourcePackage is the page of one package in reference/.
type sourcePackage struct {
	page
	Synopsis string
	Files    []*sourceFile
}

type sourceFile struct {
	Name string
	Code template.HTML

	path string
}

func (s *site) registerReference() {
	s.routes["reference"] = "reference.html"
	for _, name := range s.listReleasedFiles() {
		dir, isSource := path.Dir(name), path.Ext(name) == ".go" || path.Ext(name) == ".s"
		if !strings.HasPrefix(dir, "reference/") || !isSource || strings.HasSuffix(name, "_test.go") || strings.Contains(dir, "/testdata") {
			continue
		}
		index := slices.IndexFunc(s.Packages, func(p *sourcePackage) bool { return p.sourcePath == dir })
		if index < 0 {
			p := page{FileName: strings.ReplaceAll(dir, "/", "-") + ".html", Title: strings.TrimPrefix(dir, "reference/"), sourcePath: dir}
			index, s.Packages = len(s.Packages), append(s.Packages, &sourcePackage{page: p})
		}
		p, f := s.Packages[index], &sourceFile{Name: path.Base(name), path: name}
		p.Files, p.Outline = append(p.Files, f), append(p.Outline, link{f.Name, "#" + f.Name})
		s.routes[dir], s.routes[name] = p.FileName, p.FileName+"#"+f.Name
	}
}

func (s *site) renderReference() error {
	var highlighting errgroup.Group
	highlighting.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range s.Packages {
		for _, f := range p.Files {
			highlighting.Go(func() error {
				f.Code = highlightWithLineNumbers(s.getSourceText(f.path), f.Name+"-")
				return nil
			})
		}
	}
	if err := highlighting.Wait(); err != nil {
		return err
	}
	for _, p := range s.Packages {
		if err := s.indexPackage(p); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) getSourceText(name string) string {
	return strings.ReplaceAll(string(s.release.Files[name]), "\r\n", "\n")
}

// indexPackage adds the functions and types of p to the search index.
func (s *site) indexPackage(p *sourcePackage) error {
	fileSet := token.NewFileSet()
	var files []*ast.File
	for _, f := range p.Files {
		if path.Ext(f.path) == ".go" {
			file, err := parser.ParseFile(fileSet, f.path, s.getSourceText(f.path), parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			files = append(files, file)
		}
	}
	docs, err := doc.NewFromFiles(fileSet, files, p.sourcePath)
	if err != nil {
		return err
	}
	p.Synopsis = docs.Synopsis(docs.Doc)
	s.searchIndex = append(s.searchIndex, searchEntry{URL: p.FileName, Title: "package " + docs.Name, Page: p.sourcePath, Text: docs.Doc})
	add := func(name, comment string, at token.Pos) {
		position := fileSet.Position(at)
		s.searchIndex = append(s.searchIndex, searchEntry{s.formatLineURL(position.Filename, position.Line), docs.Name + "." + name, position.Filename, comment})
	}
	functions := docs.Funcs
	for _, t := range docs.Types {
		add(t.Name, t.Doc, t.Decl.Pos())
		functions = append(functions, t.Funcs...)
		for _, m := range t.Methods {
			add(t.Name+"."+m.Name, m.Doc, m.Decl.Pos())
		}
	}
	for _, f := range functions {
		add(f.Name, f.Doc, f.Decl.Pos())
	}
	return nil
}

func (s *site) formatLineURL(file string, line int) string {
	return fmt.Sprint(s.routes[file], "-", line)
}

// renderListing returns the highlighted excerpt code, with a caption that links to its first line in file.
func (s *site) renderListing(file, code string) string {
	caption := template.HTMLEscapeString(file)
	if targetURL, ok := s.routes[file]; ok {
		source := strings.ReplaceAll(s.getSourceText(file), "\t", "    ") // the same replacement as in figures.Source
		first, _, _ := strings.Cut(code, "\n\n")
		if before, _, found := strings.Cut(source, first); found {
			targetURL = s.formatLineURL(file, 1+strings.Count(before, "\n"))
		}
		caption = fmt.Sprintf(`<a href="%s">%s</a>`, template.HTMLEscapeString(targetURL), caption)
	}
	return string(renderCaptionedCode(template.HTML(caption), code))
}

func renderCaptionedCode(caption template.HTML, code string) template.HTML {
	return `<figure class="listing"><figcaption>` + caption + "</figcaption>" + highlightCode(code, "go") + "</figure>"
}
