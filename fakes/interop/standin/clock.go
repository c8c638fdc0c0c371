package main

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"
	"time"
)

// These flags make the stand-in use its clock, for tests of virtual time.
var (
	tickEvery  = flag.Duration("tick", 0, "count the ticks of a ticker with this period for a day")
	timers     = flag.Bool("timers", false, "sleep for several lengths of time")
	slowCalls  = flag.Bool("slow-calls", false, "time a long poll, a large exchange and a call that gets no answer")
	spinAfter  = flag.Duration("spin-after", 0, "compute for ever after this long")
	busyWait   = flag.Duration("busy-wait", 0, "compute until a timer of this length fires")
	blockAfter = flag.Duration("block-after", 0, "block in a raw system call after this long")
)

// Go's poller counts in milliseconds, so a timer may be that late on any clock.
const slack = time.Millisecond

func onTime(late time.Duration) bool { return late >= 0 && late <= slack }

func countTicks() {
	start := time.Now()
	ticker := time.NewTicker(*tickEvery)
	dayEnds := time.After(24*time.Hour + *tickEvery/2)
	ticks, mistimed := 0, 0
	for {
		select {
		case <-ticker.C:
			ticks++
			if !onTime(time.Since(start) - time.Duration(ticks)**tickEvery) {
				mistimed++
			}
		case <-dayEnds:
			say("%d ticks, %d mistimed", ticks, mistimed)
			return
		}
	}
}

func sleepSeveralLengths() {
	for _, length := range []time.Duration{time.Microsecond, 1500 * time.Microsecond, time.Second, 90 * time.Minute} {
		start := time.Now()
		time.Sleep(length)
		say("sleep of %v on time: %t", length, onTime(time.Since(start)-length))
	}
}

func makeSlowCalls() {
	server, token, transport := kubernetes()
	client := &http.Client{Transport: transport, Timeout: 40 * time.Second}
	call := func(label, method, path, body string) {
		start := time.Now()
		request := must(http.NewRequest(method, server+"/api/v1/namespaces/default/"+path, strings.NewReader(body)))
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Content-Type", "application/json")
		outcome := "no answer"
		if reply, err := client.Do(request); err == nil {
			must(io.Copy(io.Discard, reply.Body))
			reply.Body.Close()
			outcome = fmt.Sprint(reply.StatusCode)
		}
		say("%s: %s after %v", label, outcome, time.Since(start).Round(10*slack))
	}
	call("long poll", http.MethodGet, "configmaps?watch=true&timeoutSeconds=30", "")
	for range 20 {
		call("large", http.MethodPost, "configmaps?dryRun=All",
			fmt.Sprintf(`{"metadata": {"name": "large"}, "data": {"text": %q}}`, strings.Repeat("x", 900_000)))
	}
	call("unanswered", http.MethodGet, "configmaps/unanswered", "")
}

func computeUntilTimerFires() {
	fired := time.After(*busyWait)
	for {
		select {
		case <-fired:
			say("waited")
			return
		default:
		}
	}
}

func useClock() {
	if *busyWait > 0 {
		go computeUntilTimerFires()
	}
	if *tickEvery > 0 {
		go countTicks()
	}
	if *timers {
		go sleepSeveralLengths()
	}
	if *slowCalls {
		go makeSlowCalls()
	}
	if *spinAfter > 0 {
		time.AfterFunc(*spinAfter, func() {
			for deadline := time.Now().Add(time.Hour); time.Now().Before(deadline); {
			}
		})
	}
	if *blockAfter > 0 {
		time.AfterFunc(*blockAfter, func() { must(0, syscall.Pause()) })
	}
}
