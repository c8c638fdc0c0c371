package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// A declaration is one named type, with the file that gives its imports their names.
type declaration struct {
	expr    ast.Expr
	markers markers
	file    *ast.File
}

type goPackage struct {
	path      string
	types     map[string]declaration
	constants map[string]string // Each as its literal, quotes included.
}

// source holds the packages that have been parsed, by import path.
type source map[string]*goPackage

// markers are the "+name=value" lines of a comment. A name may repeat.
type markers map[string][]string

func markersOf(comment *ast.CommentGroup) markers {
	found := markers{}
	for _, line := range strings.Split(comment.Text(), "\n") {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "+") {
			name, value, _ := strings.Cut(line[1:], "=")
			found[name] = append(found[name], value)
		}
	}
	return found
}

func (m markers) has(name string) bool { return len(m[name]) > 0 }

func (m markers) get(name string) string { return strings.Join(m[name], ",") }

func (m markers) atomic() bool {
	return m.get("structType") == "atomic" || m.get("mapType") == "atomic"
}

func tagOf(field *ast.Field, key string) string {
	if field.Tag == nil {
		return ""
	}
	return reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get(key)
}

// isKind tells whether the type has both type and object (or list) metadata.
func (d declaration) isKind() bool {
	fields, ok := d.expr.(*ast.StructType)
	if !ok {
		return false
	}
	var typed, described bool
	for _, field := range fields.Fields.List {
		if selector, ok := field.Type.(*ast.SelectorExpr); ok {
			typed = typed || selector.Sel.Name == "TypeMeta"
		}
		described = described || strings.HasPrefix(tagOf(field, "json"), "metadata")
	}
	return typed && described
}

// importPath gives the package that the declaration's file calls name.
func (d declaration) importPath(name string) string {
	for _, spec := range d.file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name == nil && path.Base(imported) == name || spec.Name != nil && spec.Name.Name == name {
			return imported
		}
	}
	log.Fatalf("package %s has no import named %s", d.file.Name, name)
	return ""
}

// name is "core.v1" for a versioned package, and otherwise its last element.
func (p *goPackage) name() string {
	parent, last := path.Split(p.path)
	if last == "v1" || last == "v2" {
		return path.Base(parent) + "." + last
	}
	return last
}

func (p *goPackage) openAPIPrefix() string {
	return "io.k8s." + strings.ReplaceAll(strings.TrimPrefix(p.path, "k8s.io/"), "/", ".")
}

func (p *goPackage) apiVersion() string {
	group, _ := strconv.Unquote(p.constants["GroupName"])
	if p.name() == "meta.v1" {
		group = "" // Status and DeleteOptions travel as "v1".
	}
	return path.Join(group, path.Base(p.path))
}

func (p *goPackage) read(file *ast.File) {
	for _, decl := range file.Decls {
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				p.types[spec.Name.Name] = declaration{spec.Type, markersOf(general.Doc), file}
			case *ast.ValueSpec:
				for i, value := range spec.Values {
					if literal, ok := value.(*ast.BasicLit); ok {
						p.constants[spec.Names[i].Name] = literal.Value
					}
				}
			}
		}
	}
}

// directory downloads the module that holds a package, and gives the package's directory.
func directory(importPath string) string {
	parts := strings.SplitN(importPath, "/", 3)
	module := parts[0] + "/" + parts[1] + "@" + release
	output, err := exec.Command("go", "mod", "download", "-json", module).Output()
	var downloaded struct{ Dir string }
	if err == nil {
		err = json.Unmarshal(output, &downloaded)
	}
	if err != nil {
		log.Fatalf("downloading %s: %v\n%s", module, err, output)
	}
	return filepath.Join(downloaded.Dir, parts[2])
}

func (s source) load(importPath string) *goPackage {
	if pkg, ok := s[importPath]; ok {
		return pkg
	}
	pkg := &goPackage{importPath, map[string]declaration{}, map[string]string{}}
	files, err := filepath.Glob(filepath.Join(directory(importPath), "*.go"))
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(filepath.Base(name), "generated") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		pkg.read(file)
	}
	s[importPath] = pkg
	return pkg
}
