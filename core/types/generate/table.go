package main

import (
	"fmt"
	"go/ast"
	"io"
	"log"
	"sort"
	"strings"
)

// The shapes of the types that have their own JSON encoding.
var customShapes = map[string]string{
	"apiextensions.v1.JSON":                         "any",
	"apiextensions.v1.JSONSchemaPropsOrArray":       "either",
	"apiextensions.v1.JSONSchemaPropsOrBool":        "either",
	"apiextensions.v1.JSONSchemaPropsOrStringArray": "either",
	"intstr.IntOrString":                            "intorstring",
	"meta.v1.FieldsV1":                              "any",
	"meta.v1.MicroTime":                             "microtime",
	"meta.v1.Time":                                  "time",
	"resource.Quantity":                             "quantity",
	"runtime.RawExtension":                          "any",
}

var primitives = map[string]bool{"string": true, "bool": true, "int32": true, "int64": true, "float64": true}

// A table collects the text that describes each type, by package and name.
type table struct {
	source source
	texts  map[string]map[string]string
}

func newTable() *table { return &table{source{}, map[string]map[string]string{}} }

// add puts a type and all that it uses into the table, and gives its name there.
func (t *table) add(pkg *goPackage, name string) string {
	qualified := pkg.name() + "." + name
	if t.texts[pkg.path] == nil {
		t.texts[pkg.path] = map[string]string{}
	}
	if _, seen := t.texts[pkg.path][name]; !seen {
		t.texts[pkg.path][name] = "" // Types may be recursive.
		t.texts[pkg.path][name] = t.describe(pkg, qualified, pkg.types[name])
	}
	return qualified
}

func (t *table) describe(pkg *goPackage, name string, d declaration) string {
	shape, custom := customShapes[name]
	if custom && shape != "either" {
		return shape + " " + name
	}
	switch expr := d.expr.(type) {
	case *ast.ArrayType:
		return "list " + name + " " + t.reference(pkg, d, expr.Elt)
	case *ast.MapType:
		return "map " + name + " " + t.reference(pkg, d, expr.Value)
	case *ast.StructType:
		if !custom {
			shape = "struct"
		}
		line := words{shape, name}
		line.addIf(d.isKind() || name == "meta.v1.DeleteOptions" || name == "meta.v1.Status", "kind")
		line.addIf(d.markers.atomic(), "atomic")
		text := line.String()
		for _, field := range expr.Fields.List {
			text += "\n  " + t.field(pkg, d, field)
		}
		return text
	}
	underlying := t.reference(pkg, d, d.expr)
	if !primitives[underlying] {
		log.Fatalf("%s is defined as %s, which the table cannot express", name, underlying)
	}
	return underlying + " " + name
}

func (t *table) reference(pkg *goPackage, d declaration, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		if primitives[expr.Name] {
			return expr.Name
		}
		return t.add(pkg, expr.Name)
	case *ast.SelectorExpr:
		return t.add(t.source.load(d.importPath(expr.X.(*ast.Ident).Name)), expr.Sel.Name)
	case *ast.StarExpr:
		return "*" + t.reference(pkg, d, expr.X)
	case *ast.ArrayType:
		if element, ok := expr.Elt.(*ast.Ident); ok && element.Name == "byte" {
			return "bytes"
		}
		return "[]" + t.reference(pkg, d, expr.Elt)
	case *ast.MapType:
		return "{}" + t.reference(pkg, d, expr.Value)
	}
	log.Fatalf("%s uses a type that the table cannot express: %#v", pkg.path, expr)
	return ""
}

func (t *table) field(pkg *goPackage, d declaration, field *ast.Field) string {
	name, options, _ := strings.Cut(tagOf(field, "json"), ",")
	if name == "" && len(field.Names) == 0 {
		name = "-"
	} else if name == "" {
		name = field.Names[0].Name
	}
	number := "0"
	if protobuf := strings.Split(tagOf(field, "protobuf"), ","); len(protobuf) > 1 {
		number = protobuf[1]
	}
	line := words{name, number, t.reference(pkg, d, field.Type)}
	if name == "-" {
		return line.String()
	}

	m := markersOf(field.Doc)
	omitEmpty := strings.Contains(options, "omitempty")
	line.addIf(omitEmpty, "omitempty")
	line.addIf(strings.Contains(options, "omitzero"), "omitzero")
	line.addIf(m.has("required") || !omitEmpty && !m.has("optional"), "required")

	strategy, mergeKey := tagOf(field, "patchStrategy"), tagOf(field, "patchMergeKey")
	line.addIf(strategy != "", strings.ReplaceAll(strategy, ",", " "))
	line.addIf(mergeKey != "", "mergeKey="+mergeKey)

	// Without a marker, server-side apply follows the patch strategy.
	listType, listKeys := m.get("listType"), m.get("listMapKey")
	if listType == "" && strings.Contains(strategy, "merge") {
		listType, listKeys = "set", mergeKey
	}
	line.addIf(listType != "atomic" && listKeys != "", "listKeys="+listKeys)
	line.addIf(listType == "set" && listKeys == "", "set")
	line.addIf(m.atomic(), "atomic")

	value := m.get("default")
	if strings.HasPrefix(value, "ref(") {
		value = pkg.constants[strings.TrimSuffix(strings.TrimPrefix(value, "ref("), ")")]
	}
	line.addIf(value != "", "default="+value)
	return line.String()
}

func (t *table) write(out io.Writer) {
	for _, path := range sortedKeys(t.texts) {
		pkg := t.source[path]
		fmt.Fprintf(out, "\npackage %s %s %s\n", pkg.name(), pkg.openAPIPrefix(), pkg.apiVersion())
		for _, name := range sortedKeys(t.texts[path]) {
			fmt.Fprintln(out, t.texts[path][name])
		}
	}
}

func sortedKeys[V any](m map[string]V) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	return keys
}

type words []string

func (w *words) addIf(condition bool, word string) {
	if condition {
		*w = append(*w, word)
	}
}

func (w words) String() string { return strings.Join(w, " ") }
