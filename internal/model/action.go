package model

import (
	"slices"
	"strings"
)

// actionNames lists what can stand as a statement, and producerNames what can follow "=".
func actionNames() []string {
	return []string{
		"read", "write", "copy", "print", "scan", "free", "pin", "revoke", "grant", "forget", "write_through", "invoke", "construct", "destroy", "lock", "unlock", "halt", "associate", "disassociate",
		"submit", "wait", "wait_all", "weaken", "begin_capture", "launch", "reset", "fit", "direct", "forget_blocks", "pass_on",
	}
}

func producerNames() []string { return []string{"allocate", "create", "keep", "end_capture"} }

// isOverridable reports whether a built-in name gives way to a definition or a model of the same name. Files
// that were written for an earlier omplint may use these names for their own ends.
func isOverridable(name string) bool {
	return slices.Contains(strings.Fields(`
		address_of attribute byte construct constructs destroy earlier grant is_literal keep lies_in pass_of queue_in revoke rows
		search setting text_of typed write_through global_id local_id group_id global_size local_size fit direct forget_blocks pass_on in_kernel
		numbered_queue default_queue unlock`), name)
}

func isOverridden(call bound) bool {
	return isOverridable(call.word) && call.scope.entry.earlier.named(call.word) != nil
}

// action compiles a call if it is that of an action.
func (c *compiler) action(call bound) bool {
	if isOverridden(call) {
		return false
	}
	if slices.Contains(producerNames(), call.word) {
		fail(call.line, "what %s makes must be assigned, as in result = %[1]s(...)", call.word)
	}
	if !slices.Contains(actionNames(), call.word) {
		return false
	}
	o := &options{compiler: c, call: call}
	switch call.word {
	case "read", "write":
		o.accesses()
	case "fit":
		o.fits()
	default:
		c.emit(o.build())
	}
	o.finish()
	return true
}

// accesses emits a read or a write of each buffer in a list.
func (o *options) accesses() {
	buffers, a := each(o.compiler, o.next("a buffer"), o.buffer), Access{Write: o.call.word == "write"}
	a.Maybe, a.Space, a.Device, a.OnlyIf = o.flag("maybe"), o.space(HostSpace), o.value("device"), o.value("only_if")
	a.Zero, a.Atomic = a.Write && o.flag("zero"), o.flag("atomic")
	for _, a.Buffer = range buffers {
		o.emit(a)
	}
}

// fits emits a check of each buffer that is written or read.
func (o *options) fits() {
	for _, label := range [...]string{"writes", "reads"} {
		for _, b := range listed(o, label, o.buffer) {
			o.emit(Fit{b, label == "writes"})
		}
	}
}

func (o *options) build() Action {
	switch o.call.word {
	case "copy":
		return Copy{
			To: o.operand("a destination"), From: o.operand("a source"), Size: o.operand("a size in bytes"),
			Space: o.space(HostSpace), ToDevice: o.value("to_device"), FromDevice: o.value("from_device"),
		}
	case "print", "scan":
		format, ok := o.operand("a format").(Arg)
		if !ok || format.Index < 0 {
			fail(o.call.line, `%s needs a parameter that stands before "..."`, o.call.word)
		}
		if o.call.word == "scan" {
			return Scan{format.Index + 1}
		}
		return Print{format, format.Index + 1}
	case "free":
		return Free{o.operand("a pointer"), o.flag("destroy"), o.flag("host_only"), o.flag("device_only"), o.value("device")}
	case "direct":
		return Direct{o.operand("a destination"), o.operand("a source"), o.operand("a direction")}
	case "forget_blocks":
		return ForgetBlocks{}
	case "pin":
		return Pin{o.operand("a pointer")}
	case "revoke", "grant":
		return Revoke{o.operand("a pointer"), o.call.word == "grant"}
	case "forget":
		return Forget{o.operand("a pointer")}
	case "pass_on":
		if len(o.call.kids) == 0 {
			return PassOn{}
		}
		return PassOn{o.operand("a parameter")}
	case "write_through":
		return WriteThrough{o.operand("a pointer")}
	case "invoke":
		return Invoke{o.callable(), o.flag("at_exit"), o.flag("thread"), o.flag("returns"), o.value("into")}
	case "construct":
		return Construct{o.operand("a pointer"), o.value("from")}
	case "destroy":
		return Destroy{o.operand("a pointer")}
	case "lock":
		if len(o.call.kids) == 0 {
			return Lock{}
		}
		return Lock{o.operand("a lock")}
	case "unlock":
		return Unlock{o.operand("a lock")}
	case "halt":
		return Halt{}
	case "associate":
		return Associate{
			Host: o.operand("a host pointer"), DevicePointer: o.operand("a device pointer"),
			Size: o.operand("a size in bytes"), Device: o.operand("a device"),
		}
	case "disassociate":
		return Associate{Host: o.operand("a host pointer"), Device: o.operand("a device"), Undo: true}
	}
	return o.buildAsynchronous()
}

func (o *options) callable() Callable {
	return Callable{Function: o.operand("a function"), Args: listed(o, "args", o.expr), Objects: listed(o, "objects", o.expr), Rest: o.rest()}
}

// rest returns the index of the first argument that "..." stands for if "rest: true" is given, or else 0.
func (o *options) rest() (first int) {
	if o.flag("rest") {
		if first = o.call.scope.entry.signature().gap + 1; first == 0 {
			fail(o.call.line, `"rest" needs a signature with "..."`)
		}
	}
	return first
}

func (o *options) buildAsynchronous() Action {
	switch o.call.word {
	case "submit":
		return o.submit()
	case "wait":
		w := Wait{Queue: o.value("queue"), At: o.value("at"), Resets: o.value("resets")}
		if b, ok := o.find("events"); ok {
			w.Events = new(o.handles(b))
		} else if w.Queue == nil {
			o.finish()
			fail(o.call.line, `wait needs "queue:" or "events:"; wait_all() waits for everything`)
		}
		return w
	case "wait_all":
		return Wait{All: true, At: o.value("at")}
	case "weaken":
		return Weaken{o.operand("an event")}
	case "begin_capture":
		return Capture{Queue: o.operand("a queue")}
	case "launch":
		return Launch{o.handles(o.next("a graph")), o.value("queue"), o.value("event"), o.value("at")}
	}
	return Reset{o.operand("a graph")}
}

func (o *options) submit() Submit {
	buffer := func(b bound) Buffer {
		written := o.buffer(b)
		return Buffer{o.atCall(written.Pointer), o.atCall(written.Size), o.atCall(written.Pitch), o.atCall(written.Rows)}
	}
	operand := func(b bound) Expr { return o.atCall(o.expr(b)) }
	s := Submit{
		Queue: o.value("queue"), At: o.value("at"), Task: o.flag("task"),
		Reads: listed(o, "reads", buffer), Writes: listed(o, "writes", buffer),
		Space: o.space(AnySpace), ReadDevice: o.value("read_device"), WriteDevice: o.value("write_device"),
		Keeps: listed(o, "keeps", operand), Frees: o.atCall(o.value("frees")), With: listed(o, "with", o.handles), Staged: o.flag("staged"),
		Runs: o.atCall(o.value("runs")), Args: listed(o, "args", operand),
		Range: listed(o, "range", operand), LocalRange: listed(o, "local_range", operand),
		Groups: listed(o, "groups", operand), Rest: o.rest(), Packed: o.atCall(o.value("packed")), Copies: o.flag("copies"),
		After: listed(o, "after", o.handles), Barrier: o.flag("barrier"),
		NewEvent: o.target("new_event"), Event: o.value("event"),
		Hazard: o.hazard("hazard", Certain),
		Hint:   o.value("hint"), Blocks: o.value("blocks"), OnlyIf: o.value("only_if"), Fails: o.value("fails"),
	}
	s.Pageable = o.hazard("pageable", s.Hazard)
	if s.IsKernel() && s.Runs == nil || s.LocalRange != nil && !s.IsKernel() {
		fail(o.call.line, `"local_range:" needs "range:" or "groups:", and those need "runs:"`)
	}
	if (s.Groups != nil || s.Rest > 0 || s.Packed != nil) && (s.Groups == nil || s.Range != nil || len(s.Groups) != len(s.LocalRange)) {
		fail(o.call.line, `"rest:" and "packed:" need "groups:", and that needs a "local_range:" of the same length in place of "range:"`)
	}
	return s
}

// atCall evaluates an operand when the function is called. Otherwise the memory that it reads would count as a
// buffer of the queued operation.
func (c *compiler) atCall(e Expr) Expr {
	switch e.(type) {
	case nil, Number, Arg, Var, This, Result:
		return e
	}
	v := c.newVariable("operand")
	c.emit(Assign{v, e})
	return v
}

// produce compiles into = call.
func (c *compiler) produce(call bound, into Expr) {
	o := &options{compiler: c, call: call}
	switch call.word {
	case "allocate":
		c.emit(Allocate{
			Into: into, Size: o.operand("a size in bytes"),
			Memory: Memory(o.choice("memory", uint8(HeapMemory), "heap", "pinned", "managed", "device", "foreign")),
			Device: o.value("device"), Zeroed: o.flag("zeroed"), Contained: o.flag("contained"), Tracked: o.flag("tracked"),
			Replaces: o.value("replaces"),
		})
	case "keep":
		c.emit(Keep{o.callable(), into})
	case "create":
		c.emit(Create{into, o.value("out_of_order"), o.value("blocking"), o.value("records"), o.value("synchronous")})
	default:
		c.emit(Capture{o.operand("a queue"), into})
	}
	o.finish()
}
