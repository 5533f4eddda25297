package acc

import (
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

func data(t ir.MapType) ir.Clause { return ir.Clause{Kind: ir.Map, MapType: t} }

// clauses holds what a clause's name says.
var clauses = map[string]ir.Clause{
	"copy": data(ir.MapToFrom), "pcopy": data(ir.MapToFrom), "present_or_copy": data(ir.MapToFrom),
	"copyin": data(ir.MapTo), "pcopyin": data(ir.MapTo), "present_or_copyin": data(ir.MapTo),
	"copyout": data(ir.MapFrom), "pcopyout": data(ir.MapFrom), "present_or_copyout": data(ir.MapFrom),
	"create": data(ir.MapAlloc), "pcreate": data(ir.MapAlloc), "present_or_create": data(ir.MapAlloc),
	"device_resident": data(ir.MapAlloc), "delete": data(ir.MapRelease),
	"present":   {Kind: ir.Map, MapType: ir.MapAlloc, Present: true},
	"no_create": {Kind: ir.Map, MapType: ir.MapAlloc, NoCreate: true},

	"self": {Kind: ir.From}, "host": {Kind: ir.From}, "device": {Kind: ir.To},
	"deviceptr": {Kind: ir.IsDevicePtr}, "use_device": {Kind: ir.UseDevicePtr},
	"attach": {Kind: ir.Attach}, "detach": {Kind: ir.DetachPointer},
	"private": {Kind: ir.Private}, "firstprivate": {Kind: ir.Firstprivate}, "reduction": {Kind: ir.Reduction},

	"async": {Kind: ir.Async}, "wait": {Kind: ir.Wait}, "if": {Kind: ir.If}, "default": {Kind: ir.Default},
	"finalize": {Kind: ir.Finalize}, "if_present": {Kind: ir.IfPresent}, "num_gangs": {Kind: ir.NumTeams},
	"device_num": {Kind: ir.Device}, "default_async": {Kind: ir.DefaultAsync},
	"device_type": {Kind: ir.DeviceType}, "dtype": {Kind: ir.DeviceType},

	"collapse": {Kind: ir.Collapse}, "tile": {Kind: ir.Collapse}, "num_workers": {Kind: ir.NumWorkers}, "vector_length": {Kind: ir.VectorLength},
}

// IsClause reports whether the tokens start with a clause that the analysis needs.
func IsClause(tokens lex.Tokens) bool {
	kind := clauses[tokens.At(0)].Kind
	return kind != ir.OtherClause && (tokens.At(1) == "(" || len(tokens) == 1 && slices.Contains(withoutArgument, kind))
}

// IsDataClause reports whether the tokens start with a clause that puts data on a device or takes it off.
func IsDataClause(tokens lex.Tokens) bool {
	return clauses[tokens.At(0)].Kind == ir.Map && tokens.At(1) == "("
}

// withoutArgument holds the kinds of clause that need none.
var withoutArgument = []ir.ClauseKind{ir.OtherClause, ir.Async, ir.Wait, ir.Finalize, ir.IfPresent, ir.OnSelf}

// addClause structures a clause that has only its name, span and argument, and appends it.
func (d *Directive) addClause(c pragma.Clause) error {
	name, span := c.Head.Name, c.Head.Span
	c.Head = clauses[name]
	c.Head.Name, c.Head.Span = name, span
	if name == "self" && slices.Contains(d.Constructs, ir.Target) {
		c.Head.Kind = ir.OnSelf
	}
	if c.Argument != nil && len(c.Argument) == 0 && c.Head.Kind == ir.Map { // a macro may leave a list empty
		return nil
	}
	if len(c.Argument) == 0 && !slices.Contains(withoutArgument, c.Head.Kind) {
		return pragma.ErrorAt(span, "the %s clause lacks its argument", name)
	}
	switch c.Head.Kind {
	case ir.Finalize, ir.IfPresent:
	case ir.OtherClause:
		if name == "link" && d.Form == Declare {
			return d.addList(c)
		}
		c.Head.Argument = c.Argument.String()
	case ir.Collapse:
		if _, c.Value = pragma.CutColon(c.Argument); name == "tile" {
			c.Value = lex.Split(strconv.Itoa(len(pragma.SplitList(c.Argument))), c.Argument.Span())
		}
	case ir.Wait:
		return d.addWait(c)
	case ir.Async, ir.If, ir.OnSelf, ir.Device, ir.DefaultAsync, ir.NumWorkers, ir.VectorLength:
		c.Value = c.Argument
	case ir.NumTeams:
		c.Value = product(pragma.SplitList(c.Argument))
	case ir.DeviceType:
		c.Value = lex.Split("0", c.Argument.Span())
		if !slices.ContainsFunc(c.Argument, func(t lex.Token) bool { return t.Text != "," && !isHost(t) }) {
			c.Value = lex.Split("1", c.Argument.Span())
		}
	case ir.Default:
		if c.Argument.At(0) == "present" {
			c.Head.Behavior = ir.BehavePresent
		}
	default:
		return d.addList(c)
	}
	d.Clauses = append(d.Clauses, c)
	return nil
}

func (d *Directive) addList(c pragma.Clause) error {
	modifiers, list := pragma.CutColon(c.Argument)
	if len(list) == 0 {
		return pragma.ErrorAt(c.Head.Span, "the %s clause lacks its list", c.Head.Name)
	}
	moves := c.Head.Kind == ir.Map || c.Head.Kind == ir.To || c.Head.Kind == ir.From
	for _, tokens := range pragma.SplitList(list) {
		if err := c.AddItem(tokens); err != nil {
			return err
		}
		if item := &c.Items[len(c.Items)-1]; moves && item.Base.String() == "this" && len(item.Dims) == 0 { // the object is meant
			item.Base = slices.Concat(lex.Split("*", item.Base.Span()), item.Base)
		}
	}
	var alwaysIn, alwaysOut bool
	for _, m := range pragma.SplitModifiers(modifiers) {
		alwaysIn, alwaysOut = alwaysIn || m.Text == "always" || m.Text == "alwaysin", alwaysOut || m.Text == "always" || m.Text == "alwaysout"
		c.Head.Zero = c.Head.Zero || m.Text == "zero"
		if moves && !slices.Contains(dataModifiers, m.Text) {
			return pragma.ErrorAt(m.Span, "'%s' is no modifier of the %s clause", m.Text, c.Head.Name)
		}
	}
	if c.Head.MapType == ir.MapToFrom && alwaysIn != alwaysOut { // It becomes a copyin and a copyout.
		c.Head.MapType, c.Head.Always = ir.MapTo, alwaysIn
		d.Clauses = append(d.Clauses, c)
		c.Head.MapType = ir.MapFrom
	}
	c.Head.Always = c.Head.MapType == ir.MapTo && alwaysIn || c.Head.MapType.HasFrom() && alwaysOut
	d.Clauses = append(d.Clauses, c)
	return nil
}

var dataModifiers = []string{"zero", "readonly", "always", "alwaysin", "alwaysout", "capture"}

// addWait reads "devnum: d: queues: a, b", each part of which is optional. Only the wait directive keeps the device.
func (d *Directive) addWait(c pragma.Clause) error {
	queues := c.Argument
	if queues.HasPrefix("devnum", ":") {
		device := pragma.Clause{Head: ir.Clause{Kind: ir.Device, Name: "devnum", Span: c.Head.Span}}
		if device.Value, queues = pragma.CutColon(queues[2:]); device.Value == nil {
			device.Value, queues = queues, nil
		}
		if len(device.Value) == 0 {
			return pragma.ErrorAt(c.Head.Span, "expected a device after 'devnum:'")
		}
		if d.Name == "wait" {
			d.Clauses = append(d.Clauses, device)
		}
	}
	if queues.HasPrefix("queues", ":") {
		queues = queues[2:]
	}
	if len(queues) == 0 {
		d.Clauses = append(d.Clauses, c)
	}
	for _, c.Value = range pragma.SplitList(queues) {
		if len(c.Value) == 0 {
			return pragma.ErrorAt(c.Head.Span, "expected a queue")
		}
		d.Clauses = append(d.Clauses, c)
	}
	return nil
}

// product returns the expression that multiplies the gangs of each dimension.
func product(factors []lex.Tokens) lex.Tokens {
	if len(factors) == 1 {
		return factors[0]
	}
	var tokens lex.Tokens
	for _, factor := range factors {
		tokens = slices.Concat(tokens, lex.Split("* (", factor.Span()), factor, lex.Split(")", factor.Span()))
	}
	return tokens[1:]
}

// deviceName returns a device type, which may be spelt as the constant of openacc.h.
func deviceName(t lex.Token) string {
	return strings.TrimPrefix(strings.ToLower(strings.Trim(t.Text, `"`)), "acc_device_")
}

func isGPU(t lex.Token) bool { return deviceName(t) == "nvidia" || deviceName(t) == "radeon" }

func isHost(t lex.Token) bool { return deviceName(t) == "host" || deviceName(t) == "multicore" }
