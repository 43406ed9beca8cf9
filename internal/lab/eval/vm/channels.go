package vm

import (
	"go/types"
	"reflect"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
)

// selectInterruptibly runs a select over cases, and unwinds the stack if the goroutine's
// task is cancelled first.
func selectInterruptibly(fr *frame, cases ...reflect.SelectCase) (chosen int, received reflect.Value, ok bool) {
	taskDone := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(getTaskDoneChannel())}
	chosen, received, ok = reflect.Select(append(cases, taskDone))
	if chosen == len(cases) {
		unwindStack(fr, maxUnwindDeferFrames)
	}
	return chosen, received, ok
}

// makeSelectCaseReader returns a function that builds a select case from a frame's
// registers. For a receive, send is nil.
func (p patcher) makeSelectCaseReader(channel, send ssa.Value) func(*frame) reflect.SelectCase {
	c := p.getRegister(channel)
	if send == nil {
		return func(fr *frame) reflect.SelectCase {
			return reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(fr.registers[c])}
		}
	}
	x := p.getRegister(send)
	return func(fr *frame) reflect.SelectCase {
		ch := reflect.ValueOf(fr.registers[c])
		return reflect.SelectCase{Dir: reflect.SelectSend, Chan: ch, Send: toReflectValue(fr.registers[x], ch.Type().Elem())}
	}
}

func (p patcher) patchSend(in *ssa.Send) instruction {
	read := p.makeSelectCaseReader(in.Chan, in.X)
	return func(fr *frame) {
		if c := read(fr); !c.Chan.TrySend(c.Send) {
			selectInterruptibly(fr, c)
		}
	}
}

// makeReceiveConverter returns a function that converts a value received from channel to a
// register value. It upgrades the value's dynamic type, which may have gained a method
// while the value was buffered.
func (p patcher) makeReceiveConverter(channel ssa.Value) func(reflect.Value) any {
	m, elem := p.Machine, p.toReflectType(channel.Type()).Elem()
	if elem.Kind() != reflect.Interface {
		return reflect.Value.Interface
	}
	return func(v reflect.Value) any { return m.upgradeInterfaceValue(elem, v.Interface()) }
}

func (p patcher) patchReceive(in *ssa.UnOp) instruction {
	read, r, commaOk := p.makeSelectCaseReader(in.X, nil), p.getRegister(in), in.CommaOk
	convert := p.makeReceiveConverter(in.X)
	return func(fr *frame) {
		c := read(fr)
		v, ok := c.Chan.TryRecv()
		if !v.IsValid() {
			_, v, ok = selectInterruptibly(fr, c)
		}
		if fr.registers[r] = convert(v); commaOk {
			fr.registers[r] = ixgo.Tuple{fr.registers[r], ok}
		}
	}
}

func (p patcher) patchSelect(in *ssa.Select) instruction {
	if !in.Blocking {
		return nil
	}
	var caseReaders []func(*frame) reflect.SelectCase
	zeroResult := ixgo.Tuple{0, false} // followed by one value for each receive case
	resultIndices, convert := map[int]int{}, map[int]func(reflect.Value) any{}
	for i, state := range in.States {
		caseReaders = append(caseReaders, p.makeSelectCaseReader(state.Chan, state.Send))
		if state.Dir == types.RecvOnly {
			resultIndices[i], convert[i] = len(zeroResult), p.makeReceiveConverter(state.Chan)
			zeroResult = append(zeroResult, reflect.Zero(p.toReflectType(state.Chan.Type()).Elem()).Interface())
		}
	}
	r := p.getRegister(in)
	return func(fr *frame) {
		cases := make([]reflect.SelectCase, len(caseReaders), len(caseReaders)+1)
		for i, read := range caseReaders {
			cases[i] = read(fr)
		}
		chosen, v, ok := selectInterruptibly(fr, cases...)
		result := append(ixgo.Tuple{chosen, ok}, zeroResult[2:]...)
		if ok {
			result[resultIndices[chosen]] = convert[chosen](v)
		}
		fr.registers[r] = result
	}
}
