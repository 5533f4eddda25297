package mutate

import (
	"regexp"
	"slices"
	"strings"
)

// The operators for CUDA, beside DropWait.
const (
	DropUpload       Operator = "drop-upload"
	DropDownload     Operator = "drop-download"
	DropFill         Operator = "drop-fill"       // a memset, or a copy within the device
	DropEventWait    Operator = "drop-event-wait" // cudaStreamWaitEvent
	HalveCopy        Operator = "halve-copy"      // or a memset
	DoubleCopy       Operator = "double-copy"
	HalveAllocation  Operator = "halve-allocation"
	DoubleAllocation Operator = "double-allocation"
	DropSizeof       Operator = "drop-sizeof"
	SwapPointers     Operator = "swap-pointers"
	FlipKind         Operator = "flip-kind"
	PassHostPointer  Operator = "pass-host-pointer"
	FreeTwice        Operator = "free-twice"
	FreeEarly        Operator = "free-early"
	DropFree         Operator = "drop-free"
	DropGuard        Operator = "drop-guard"
	LoosenGuard      Operator = "loosen-guard"
	ChangeStream     Operator = "change-stream"
)

const upload, download = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"

// streamArgument gives the place of the stream among the arguments of calls that queue work.
var streamArgument = map[string]int{
	"cudaMemcpyAsync": 4, "cudaMemsetAsync": 3, "cudaMemcpyToSymbolAsync": 5, "cudaMemcpyFromSymbolAsync": 5, "cudaEventRecord": 1,
}

var (
	sizeofOperand = regexp.MustCompile(`\bsizeof\s*\(`)
	deviceWork    = regexp.MustCompile(`<<\s*<|\bcudaMem(?:cpy|set)`)
	pointerCast   = regexp.MustCompile(`^\([\w\s]+\*\s*\)\s*`)
)

// A cudaEditor collects the mutations of one CUDA file.
type cudaEditor struct {
	code      span
	hostOf    map[string]string // for a device pointer, the host pointer of its first copy
	streams   []string
	mutations []Mutation
}

// cudaMutations lists every mutation of the runtime calls, launches and guards in source.
func cudaMutations(source string) []Mutation {
	e := cudaEditor{code: code(source), hostOf: map[string]string{}, streams: []string{"0", "cudaStreamPerThread"}}
	calls, launches := e.code.runtimeCalls(), e.code.launches()
	for _, c := range calls {
		e.runtimeCall(c)
	}
	for _, l := range launches {
		for _, argument := range l.arguments {
			if host, known := e.hostOf[argument.text]; known {
				e.add(PassHostPointer, argument, host)
			}
		}
	}
	e.changeStreams(slices.Concat(calls, launches))
	e.guards()
	return e.mutations
}

func (e *cudaEditor) line(at span) int { return 1 + strings.Count(e.code.text[:at.start], "\n") }

func (e *cudaEditor) add(operator Operator, old span, replacement string) {
	e.mutations = append(e.mutations, Mutation{Operator: operator, Line: e.line(old), edit: edit{old, replacement}})
}

func (e *cudaEditor) runtimeCall(c call) {
	switch name, count := strings.TrimSuffix(c.name.text, "Async"), len(c.arguments); {
	case name == "cudaMemcpy" && count >= 4:
		e.copy(c)
	case name == "cudaMemcpyToSymbol" && count >= 3:
		e.transfer(c, DropUpload)
	case name == "cudaMemcpyFromSymbol" && count >= 3:
		e.transfer(c, DropDownload)
	case name == "cudaMemset" && count >= 3:
		e.transfer(c, DropFill)
	case slices.Contains([]string{"cudaMalloc", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc"}, name) && count >= 2:
		e.resize(c.arguments[1], HalveAllocation, DoubleAllocation)
	case name == "cudaFree":
		e.drop(DropFree, c)
		e.free(c)
	case name == "cudaFreeHost":
		e.free(c)
	case name == "cudaStreamWaitEvent":
		e.drop(DropEventWait, c)
	case strings.HasSuffix(name, "Synchronize"):
		e.drop(DropWait, c)
	}
}

// drop leaves a status behind where a checking macro or an assignment wants one.
func (e *cudaEditor) drop(operator Operator, c call) {
	before := strings.TrimRight(e.code.text[:c.start], blank)
	if before != "" && strings.Contains(";{})", before[len(before)-1:]) {
		e.add(operator, c.span, "")
	} else {
		e.add(operator, c.span, "cudaSuccess")
	}
}

func (e *cudaEditor) transfer(c call, dropped Operator) {
	e.drop(dropped, c)
	e.resize(c.arguments[2], HalveCopy, DoubleCopy)
}

func (e *cudaEditor) copy(c call) {
	to, from, kind := c.arguments[0], c.arguments[1], c.arguments[3]
	switch kind.text {
	case upload:
		e.transfer(c, DropUpload)
		e.add(FlipKind, kind, download)
		e.pair(to, from)
	case download:
		e.transfer(c, DropDownload)
		e.add(FlipKind, kind, upload)
		e.pair(from, to)
	default:
		e.transfer(c, DropFill)
	}
	e.add(SwapPointers, e.code.slice(to.start, from.end()), oneLine(from.text+", "+to.text))
}

func (e *cudaEditor) pair(device, host span) {
	if name := pointerCast.ReplaceAllString(device.text, ""); e.hostOf[name] == "" {
		e.hostOf[name] = oneLine(pointerCast.ReplaceAllString(host.text, ""))
	}
}

func (e *cudaEditor) resize(size span, halve, double Operator) {
	e.add(halve, size, "("+size.text+")/2")
	e.add(double, size, "("+size.text+")*2")
	if at := sizeofOperand.FindStringIndex(size.text); at != nil {
		if end := closer(size.text, at[1]-1) + 1; end-at[0] < len(size.text) && end <= len(size.text) {
			e.add(DropSizeof, size, size.text[:at[0]]+"1"+size.text[end:])
		}
	}
}

// free repeats the call, and moves it before the last statement of its block that gives the pointer to the device.
func (e *cudaEditor) free(c call) {
	again := oneLine(c.text) + ";"
	if length := strings.IndexByte(e.code.text[c.start:], ';'); length >= 0 {
		rest := e.code.slice(c.start, c.start+length+1)
		if strings.Trim(rest.text[len(c.text):], blank+");") == "" {
			e.add(FreeTwice, rest, rest.text+" "+again)
		}
	}
	for _, statement := range slices.Backward(e.code.statementsBefore(c.start)) {
		if deviceWork.MatchString(statement.text) && mentions(statement.text, c.arguments[0].text) {
			e.drop(FreeEarly, c)
			moved := &e.mutations[len(e.mutations)-1]
			moved.arrival, moved.arrivalLine = edit{statement.slice(0, 0), again + " "}, e.line(statement)
			return
		}
	}
}

// changeStreams gives work that names its stream each other stream that the file names, and the default ones.
func (e *cudaEditor) changeStreams(calls []call) {
	var named []span
	for _, c := range calls {
		arguments := c.arguments
		place, queues := streamArgument[c.name.text]
		if c.configuration.text != "" {
			arguments, place, queues = c.configuration.split(','), 3, true
		}
		if queues && place < len(arguments) {
			named = append(named, arguments[place])
			if stream := oneLine(arguments[place].text); !slices.Contains(e.streams, stream) {
				e.streams = append(e.streams, stream)
			}
		}
	}
	for _, stream := range named {
		for _, other := range e.streams {
			if other != oneLine(stream.text) {
				e.add(ChangeStream, stream, other)
			}
		}
	}
}
