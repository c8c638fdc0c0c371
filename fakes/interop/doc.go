// Package interop tests `arcsim serve` with the published clients of Kubernetes and GitHub.
// The script `run` beside this file finds the tools and runs everything.
package interop
