package survey

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// modelCall is a call that follows a model. All its effects are taken to happen, whatever their conditions.
type modelCall struct {
	*frame
	call *ir.Call
	api  *model.API
	args []Value
	// result is a scalar's value, or else the storage of the result.
	result operand
	vars   map[string]operand
	// resizes says that the call may give a container a new block, and copies that it has copied values.
	resizes, copies bool
}

func allocates(m *model.Function) bool {
	return slices.ContainsFunc(m.Effects, func(e model.Effect) bool {
		_, is := e.Action.(model.Allocate)
		return is
	})
}

func (f *frame) callModel(call *ir.Call, m *model.Function, args []Value, dest Value) Value {
	c := &modelCall{frame: f, call: call, api: m.API, args: args, resizes: call.Callee.Method && allocates(m)}
	isScalar := call.Callee.Result.IsScalar()
	if c.result = (operand{typ: call.Callee.Result}); !isScalar {
		c.result = operand{value: dest, typ: &ir.Type{Kind: ir.Pointer, Elem: call.Callee.Result}}
	}
	for _, effect := range m.Effects {
		c.act(effect)
	}
	for i, t := range call.Callee.Params {
		// A container that is filled with a pointer has it in a way that its model does not say.
		if call.Callee.Method && t.Reference && t.Elem.IsPointer() && i < len(args) && !c.copies {
			f.use(args[i], Use{Action: Escape, Span: &call.Span})
		}
	}
	switch {
	case !isScalar:
		return nil
	case c.result.value == nil:
		return f.unknownResult(call.Callee)
	}
	return c.result.value
}

func (c *modelCall) act(effect model.Effect) {
	switch action := effect.Action.(type) {
	case model.Assign:
		c.assign(action.Place, c.eval(action.Value))
	case model.Access:
		c.access(action.Buffer.Pointer, action.Write, c.traitsOf(action, effect))
	case model.Copy:
		c.copy(action)
	case model.Allocate:
		c.allocate(action)
	case model.Free:
		c.free(action)
	case model.Pin:
		c.note(action.Pointer, Escape, 0)
	case model.Associate:
		c.note(action.Host, Escape, 0)
		c.note(action.DevicePointer, Escape, 0)
	case model.Forget:
		// A container's model also forgets its own block, which says nothing of the program.
		if _, isArgument := action.Pointer.(model.Arg); isArgument {
			c.note(action.Pointer, Escape, 0)
		}
	case model.PassOn:
		if action.Argument != nil {
			c.note(action.Argument, Escape, 0)
			break
		}
		for _, arg := range c.args {
			c.use(arg, Use{Action: Escape, Span: &c.call.Span})
		}
	case model.WriteThrough:
		c.note(action.Pointer, Escape, 0)
	case model.Invoke:
		c.invoke(action.Callable)
		c.note(action.Into, Escape, 0)
	case model.Keep:
		c.invoke(action.Callable)
	case model.Construct:
		c.construct(action)
	case model.Destroy:
		c.destroy(c.eval(action.Pointer).value)
	case model.Submit:
		c.submit(action)
	case model.Fit:
		c.fit(action)
	case model.Direct:
		c.note(action.To, Direct, 0)
		c.note(action.From, Direct, 0)
	case model.ForgetBlocks:
		c.FreesAllBlocks = true
	case model.Scan:
		for i := action.First; i < len(c.args); i++ {
			c.access(model.Arg{Index: i}, true, 0)
		}
	}
}

func (c *modelCall) traitsOf(action model.Access, effect model.Effect) Traits {
	traits := Many
	if action.Maybe || effect.When != nil {
		traits |= Uncertain
	}
	if action.Write && (action.Zero || c.resizes) {
		traits |= Initial
	}
	return traits
}

func (c *modelCall) note(pointer model.Expr, action Action, traits Traits) {
	c.noteUse(pointer, Use{Action: action, Traits: traits})
}

func (c *modelCall) fit(action model.Fit) {
	u := Use{Action: Fit, Called: c.call.Callee.Name, Bytes: c.modelLength(action.Buffer.Size)}
	if action.Write {
		u.Traits = Written
	}
	c.noteUse(action.Buffer.Pointer, u)
}

func (c *modelCall) noteUse(pointer model.Expr, u Use) {
	o := c.eval(pointer)
	if u.Span = &c.call.Span; o.from != nil {
		if u.Addr = o.from.Value; u.Action != Free {
			u.Span = &o.from.Span
		}
	}
	c.use(o.value, u)
}

func (c *modelCall) access(pointer model.Expr, write bool, traits Traits) {
	c.note(pointer, accessBy(c.isOnDevice(), write), traits)
}

func (c *modelCall) copy(action model.Copy) {
	if action.Space != model.HostSpace || action.ToDevice != nil || action.FromDevice != nil {
		// The program moves the data by hand.
		c.note(action.From, CallRead, 0)
		c.note(action.To, CallWrite, 0)
	}
	c.copies = true
	c.access(action.From, false, Many)
	c.access(action.To, true, Many)
	to, from := c.eval(action.To), c.eval(action.From)
	if t := from.typ.Pointee(); t != nil && t.Kind != ir.Void {
		c.copyPointers(to.value, from.value, t)
	} else {
		c.copyPointers(to.value, from.value, to.typ.Pointee())
	}
}

// container returns the class of the call's object, or nil.
func (c *modelCall) container() *ir.Record {
	if !c.call.Callee.Method {
		return nil
	}
	return flow.RecordAt(c.call.Args[0].Type)
}

func (c *modelCall) allocate(action model.Allocate) {
	var block Value
	if own := c.flow.AllocatorOf(c.container()).Allocate; own != nil && action.Contained {
		block = c.callBody(own, c.call, nil, nil)
	} else if !c.call.Callee.Method && !c.call.Callee.Result.Reference || c.call.Callee.Method && c.isFollowed(c.call.Args[0].Type) {
		u := Use{Span: &c.call.Span, Memory: action.Memory}
		if !action.Contained {
			u.Bytes = c.modelLength(action.Size)
		}
		if action.Tracked {
			u.API = c.api
		}
		if block = c.frame.allocate(u); action.Tracked && (action.Zeroed || action.Replaces != nil) {
			c.use(block, Use{Action: CallWrite, Span: &c.call.Span})
		}
	}
	if action.Replaces != nil && !action.Contained {
		c.note(action.Replaces, Free, 0)
	}
	c.assign(action.Into, operand{value: block})
}

func (c *modelCall) free(action model.Free) {
	pointer := c.eval(action.Pointer)
	if own := c.flow.AllocatorOf(c.container()).Deallocate; own != nil {
		c.callBody(own, c.call, []Value{nil, pointer.value}, nil)
		return
	}
	if action.Destroy {
		c.destroy(pointer.value)
	}
	c.note(action.Pointer, Free, 0)
}

// destroy runs the destructors of what a container or a smart pointer owns.
func (c *modelCall) destroy(owned Value) {
	for i := 0; c.container() != nil && i < len(c.container().TemplateArgs); i++ {
		if t := c.container().TemplateArgs[i]; t.Record != nil && t.Record.Destructor != nil {
			c.callOn(t.Record.Destructor, t, owned)
		}
	}
}

// callOn calls a method that takes no argument, as the library does, on an object of type t.
func (c *modelCall) callOn(method *ir.Callee, t *ir.Type, object Value) {
	call := &ir.Call{Callee: method, Virtual: true, Span: c.call.Span, Args: []ir.Arg{{Type: &ir.Type{Kind: ir.Pointer, Elem: t}, Span: c.call.Span}}}
	if m := c.flow.Model(method); m != nil {
		c.callModel(call, m, []Value{object}, nil)
		return
	}
	for _, g := range c.targets(call) {
		c.callBody(g, c.call, []Value{object}, nil)
	}
}

func (c *modelCall) construct(action model.Construct) {
	if c.call.Builds != nil && c.program.Functions[c.call.Builds.ID] != nil {
		c.callBody(c.program.Functions[c.call.Builds.ID], c.call, []Value{c.eval(action.Pointer).value, c.eval(action.From).value}, nil)
	}
}

func (c *modelCall) invoke(action model.Callable) {
	for _, arg := range slices.Concat(action.Args, action.Objects) {
		c.note(arg, Escape, 0)
	}
	for i := action.Rest - 1; i >= 0 && i < len(c.args); i++ {
		c.note(model.Arg{Index: i}, Escape, 0)
	}
	callable := c.eval(action.Function)
	if record := flow.RecordAt(callable.typ); record != nil && record.Invoke != nil {
		c.callClosure(record.Invoke, c.call, callable.value)
	}
}
