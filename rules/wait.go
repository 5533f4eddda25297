package rules

import (
	"regexp"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// This file words and suggests the wait that completes an asynchronous operation.

const taskwait = "#pragma omp taskwait"

// queueWait matches OpenACC's wait, as a directive or as a call, and gives the queue in its parentheses.
var queueWait = regexp.MustCompile(`^(?:#pragma acc |acc_)wait(\(.*\))?;?$`)

// waitClause returns the clause of OpenACC's that waits for an operation, such as "wait(2)", or "".
func waitClause(op event.Operation) string {
	if match := queueWait.FindStringSubmatch(op.Wait); match != nil {
		return "wait" + match[1]
	}
	if op.Wait == "" && (isOpenACC(op.Directive) || op.API == ir.OpenACC.String()) {
		return "wait"
	}
	return ""
}

// hasFixedQueue reports whether the wait for an operation of OpenACC's names no variable, and so is right in any function.
func hasFixedQueue(op event.Operation) bool {
	queue, isOnQueue := strings.CutPrefix(waitClause(op), "wait")
	return isOnQueue && (queue == "" || isNumber(strings.Trim(queue, "()")))
}

// waitFor returns the statement that completes an operation, or "".
func waitFor(op event.Operation) string {
	switch clause, isCall := waitClause(op), op.Directive == nil || op.Directive.Has(ir.Routine); {
	case clause == "wait" && isCall:
		return "acc_wait_all();"
	case clause != "" && isCall:
		return "acc_" + clause + ";"
	case clause != "":
		return "#pragma acc " + clause
	case op.InOtherTask:
		return ""
	case op.Wait == "" && (op.Directive != nil || op.API == "OpenMP"):
		return taskwait
	case op.Wait == "" || strings.HasPrefix(op.Wait, "#") || strings.HasSuffix(op.Wait, ";"):
		return op.Wait
	}
	return op.Wait + ";"
}

// waitAdvice words the wait for an operation, such as "wait with 'clFinish(q)'".
func waitAdvice(op event.Operation) string {
	if wait := waitFor(op); wait != "" {
		return "wait with " + quote(strings.TrimSuffix(wait, ";"))
	}
	if op.InOtherTask {
		return "wait, with a 'taskgroup' around the task that starts it,"
	}
	return "wait for the operation"
}

// offerWait suggests completing an operation before the place at, in a function. Where no
// statement stands between the two, it suggests not deferring the operation.
func (d *draft) offerWait(op event.Operation, at ir.Span, function string) {
	c, wait := d.checker, waitFor(op)
	if wait == "" || !op.Span.IsValid() {
		return
	}
	offer := func(s safety, edit finding.Edit, wait string) {
		d.Waits = append(d.Waits, len(d.SuggestedFixes))
		d.offer(s, edit, "Wait with '%s'", strings.TrimSuffix(wait, ";"))
	}
	start := op.Span
	if op.Directive != nil {
		start = spanWithBody(op.Directive)
	}
	// Another API's wait may deadlock, or be refused while its stream is captured.
	s := safety(wait == taskwait || waitClause(op) != "")
	if edit, ok := c.text(at).Between(start, at, wait); ok && function == op.Function && c.canRepeat(function, wait, op.Span, edit.Span) {
		offer(s, edit, wait)
		return
	}
	if hasFixedQueue(op) {
		wait = "#pragma acc " + waitClause(op)
		edit, ok := c.text(at).Between(c.callThatQueues(function, d.fault.Trace), at, wait)
		if !ok && c.spelling(at) == "}" && c.directiveAt(at) == nil {
			edit, ok = c.text(at).Before(at, wait, at)
		}
		if ok {
			offer(safe, edit, wait)
			return
		}
	}
	d.offerNotDeferring(op)
}

// offerNotDeferring suggests making an operation synchronous. That loses the overlap which the author wanted,
// so --fix does not apply it.
func (d *draft) offerNotDeferring(op event.Operation) {
	clause := asyncClause(op.Directive)
	if clause == nil || op.Directive.Has(ir.Routine) {
		return
	}
	if clause.Kind == ir.Async {
		// A wait takes its place, since the operation must still follow the earlier work of its queue.
		if written := d.checker.spelling(clause.Span); strings.HasPrefix(written, "async") {
			wait := "wait" + strings.TrimPrefix(written, "async")
			d.offerText(unsafe, clause.Span, wait, "Replace "+quote(written)+" with "+quote(wait))
		}
	} else if edit, ok := d.checker.text(op.Directive.Span).RemoveClause(clause); ok {
		d.offer(unsafe, edit, "Remove 'nowait'")
	}
}
