// Standin takes the place of ARC's binaries in tests of --exec-controller and --exec-listener. It
// logs what it finds in its sandbox, in zap's text format, and does as its flags say.
package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const account = "/var/run/secrets/kubernetes.io/serviceaccount/"

var (
	metricsAddr = flag.String("metrics-addr", "0", "serve one metric here")
	exitCode    = flag.Int("exit", 0, "exit with this at once, unless it is 0")
	stubborn    = flag.Bool("stubborn", false, "ignore SIGTERM, and start a child in another session")
	panics      = flag.Bool("panic", false, "panic at once")
	misfit      = flag.String("misfit", "", "refuse a chart as a controller of this version does")
)

// If the linker sets this, the stand-in ignores its arguments, as those of a real chart.
var anyFlags string

func say(format string, args ...any) { sayWith(nil, format, args...) }

func sayWith(fields map[string]string, format string, args ...any) {
	line := fmt.Sprintf("%s\tINFO\tstandin\t%s", time.Now().Format(time.RFC3339), fmt.Sprintf(format, args...))
	if fields != nil {
		line += "\t" + string(must(json.Marshal(fields)))
	}
	fmt.Fprintln(os.Stderr, line)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func get(label, address, token string, transport *http.Transport) {
	request := must(http.NewRequest(http.MethodGet, address, nil))
	request.Header.Set("Authorization", "Bearer "+token)
	reply, err := (&http.Client{Transport: transport, Timeout: time.Minute}).Do(request)
	if err != nil {
		say("%s: %v", label, err)
		return
	}
	reply.Body.Close()
	say("%s: %d", label, reply.StatusCode)
}

func kubernetes() (server, token string, transport *http.Transport) {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(account + "ca.crt")))
	server = "https://" + net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))
	return server, string(must(os.ReadFile(account + "token"))), &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
}

func callKubernetes() {
	server, token, transport := kubernetes()
	get("kubernetes", server+"/api/v1/secrets", token, transport)
}

func callGitHub() {
	for _, server := range strings.Fields(os.Getenv("SERVERS")) {
		address := server + "/_apis/runtime/runnerscalesets/1"
		get(server, address, "none", &http.Transport{})
		proxy := must(url.Parse(os.Getenv("PROXY")))
		get(server+" by proxy", address, "none", &http.Transport{Proxy: http.ProxyURL(proxy)})
	}
}

func describeSandbox() {
	say("args: %s", strings.Join(os.Args, " "))
	say("date: %s", time.Now().UTC().Format(time.DateOnly))
	say("hostname: %s", must(os.Hostname()))
	say("greeting: %s", os.Getenv("GREETING"))
	say("inherited: %t", os.Getenv("ARCSIM") != "")
	if content, err := os.ReadFile("/etc/standin/note"); err == nil {
		say("note: %s", content)
	}
	if address := os.Getenv("OUTSIDE"); address != "" {
		_, err := net.Dial("tcp", address)
		say("outside: %v", err)
	}
}

func main() {
	if anyFlags == "" {
		flag.Parse()
	}
	if interfaces := must(net.Interfaces()); len(interfaces) != 1 || interfaces[0].Name != "lo" {
		log.Fatal("not in a network of its own, so calling nothing")
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)

	switch {
	case *exitCode != 0:
		os.Exit(*exitCode)
	case *panics:
		panic("as asked")
	case *misfit != "":
		sayWith(map[string]string{"buildVersion": *misfit}, "The version doesn't match the build version")
	case *stubborn:
		child := exec.Command("sh", append([]string{"-c", "sleep 600; :", "child"}, flag.Args()...)...)
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		must(0, child.Start())
	}
	if *metricsAddr != "0" {
		go http.Serve(must(net.Listen("tcp", *metricsAddr)), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintln(w, `standin_up{mood="fine"} 1`)
		}))
	}
	describeSandbox()
	callKubernetes()
	callGitHub()
	say("ready")
	useClock()

	for range stop {
		say("got SIGTERM")
		if !*stubborn {
			return
		}
	}
}
