package vm

import (
	"go/types"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/ssa"
)

// mapLocks is a table of striped locks, indexed by map address, that detects map races.
// The runtime terminates the process on a map access that is concurrent with a write. Each
// interpreted access therefore holds a lock, and a conflict on that lock cancels only the
// task.
var mapLocks [251]struct {
	sync.Mutex
	holder atomic.Uintptr // the map's address, with the low bit set for a write
}

const mapRaceMessage = "fatal error: concurrent map writes, or a read during a write. Guard the map with a sync.Mutex"

// guardMapAccess wraps original in the lock of the map m. It returns nil if m is not a
// map.
func (p patcher) guardMapAccess(m ssa.Value, isWrite bool, original instruction) instruction {
	if _, ok := m.Type().Underlying().(*types.Map); !ok {
		return nil
	}
	x, writeBit := p.getRegister(m), uintptr(0)
	if isWrite {
		writeBit = 1
	}
	return func(fr *frame) {
		address := uintptr(asEface(&fr.registers[x]).data)
		lock := &mapLocks[address/unsafe.Sizeof(address)%uintptr(len(mapLocks))]
		if !lock.TryLock() {
			if other := lock.holder.Load(); address != 0 && other&^1 == address && (other|writeBit)&1 == 1 {
				getGoroutineState().task.cancelWithError(&Panic{Message: mapRaceMessage, Stack: appendCallers(nil, fr)})
				unwindStack(fr, maxUnwindDeferFrames)
			}
			lock.Lock()
		}
		lock.holder.Store(address + writeBit)
		defer func() {
			lock.holder.Store(0)
			lock.Unlock()
		}()
		original(fr)
	}
}
