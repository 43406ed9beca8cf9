//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The SIMD kernels of kernel.go in NEON, with the same structure as kernel_amd64.s, which
// documents the layout of a node. A V register has only four lanes, so each
// row takes two registers. The destination is the last operand.

// Go's assembler has no mnemonics for these instructions, so they are encoded
// as WORD constants. Their operands are V register numbers.
#define ENCODE_OP(code, n, m, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define FCMGE(n, m, d)  ENCODE_OP(0x6E20E400, n, m, d) // all ones where n ≥ m
#define FSUB(n, m, d)   ENCODE_OP(0x4EA0D400, n, m, d) // n − m
#define FMUL(n, m, d)   ENCODE_OP(0x6E20DC00, n, m, d)
#define FMINNM(n, m, d) ENCODE_OP(0x4EA0C400, n, m, d) // minimum, ignoring NaN
#define FMAXNM(n, m, d) ENCODE_OP(0x4E20C400, n, m, d) // maximum, ignoring NaN
#define FMINV(n, d)     ENCODE_OP(0x6EB0F800, n, 0, d) // horizontal minimum of four lanes
#define FMAXV(n, d)     ENCODE_OP(0x6E30F800, n, 0, d) // horizontal maximum of four lanes
#define IMUL(n, m, d)   ENCODE_OP(0x4EA09C00, n, m, d) // n · m, as integers

// COMPUTE_BOX_ADDRESS sets address to that of box index of level.
#define COMPUTE_BOX_ADDRESS(index, level, address) \
	AND $~7, index, address          \
	ADD address<<2, address, address \
	ADD index, address               \
	ADD address<<2, level, address

// NEON has no movemask instruction. LOAD_LANE_BITS loads the constant 1<<lane for each lane,
// and MOVE_MASK sums those constants over the lanes of low and high that are all ones.
#define LOAD_LANE_BITS \
	VMOVQ $0x0000000200000001, $0x0000000800000004, V30 \
	VMOVQ $0x0000002000000010, $0x0000008000000040, V31

#define MOVE_MASK(low, high, mask) \
	VAND  V30.B16, low.B16, low.B16   \
	VAND  V31.B16, high.B16, high.B16 \
	VORR  high.B16, low.B16, low.B16  \
	VADDV low.S4, low                 \
	VMOV  low.S[0], mask

// LEFT_PACK loads the set lanes of mask into V2 and V3, and stores first + lane for each at
// address. It stores eight results, the hits first, and replaces mask with the number of hits.
#define LEFT_PACK(mask, first, address) \
	FMOVD   (R14)(mask<<3), F3        \
	VUXTL   V3.B8, V3.H8              \
	VUXTL   V3.H4, V2.S4              \
	VUXTL2  V3.H8, V3.S4              \
	VDUP    first, V1.S4              \
	VADD    V2.S4, V1.S4, V0.S4       \
	VADD    V3.S4, V1.S4, V1.S4       \
	VST1    [V0.S4, V1.S4], (address) \
	FMOVD   mask, F0                  \
	VCNT    V0.B8, V0.B8              \
	FMOVD   F0, mask

// TEST_AXIS clears each lane of V6 and V7 in which, on one axis, the node at R1 does not overlap the box at R0.
#define TEST_AXIS(lo, hi) \
	FMOVS lo(R0), F0             \
	FMOVS hi(R0), F1             \
	VDUP  V0.S[0], V0.S4         \ // the box's min, broadcast
	VDUP  V1.S[0], V1.S4         \ // the box's max, broadcast
	FLDPQ lo(R1), (F2, F3)       \ // the lanes' min
	FLDPQ hi(R1), (F4, F5)       \ // the lanes' max
	FCMGE(1, 2, 2)               \
	FCMGE(1, 3, 3)               \
	FCMGE(4, 0, 4)               \
	FCMGE(5, 0, 5)               \
	VAND  V4.B16, V2.B16, V2.B16 \
	VAND  V5.B16, V3.B16, V3.B16 \
	VAND  V2.B16, V6.B16, V6.B16 \
	VAND  V3.B16, V7.B16, V7.B16

// func findOverlaps(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, out *overlapBuffer) int
TEXT ·findOverlaps(SB), NOSPLIT, $0-120
	MOVD  levelA_base+0(FP), R8
	MOVD  levelB_base+24(FP), R9
	MOVD  indicesA_base+48(FP), R10
	MOVD  indicesA_len+56(FP), R6 // the number of remaining tests
	MOVD  parentsB_base+72(FP), R11
	MOVWU mask+96(FP), R15
	MOVD  out+104(FP), R12
	ADD   $overlapBuffer_indicesB, R12, R13
	MOVD  $·leftPackTable(SB), R14
	MOVD  $192, R5
	MOVD  $0, R7 // count
	LOAD_LANE_BITS
	CBZ   R6, done

loop:
	MOVWU.P 4(R10), R2 // indicesA[i]
	MOVWU.P 4(R11), R3 // parentsB[i]
	COMPUTE_BOX_ADDRESS(R2, R8, R0)
	MADD    R5, R9, R3, R1 // levelB[parentsB[i]]
	VMOVI   $255, V6.B16
	VMOVI   $255, V7.B16
	TEST_AXIS(0, 96)
	TEST_AXIS(32, 128)
	TEST_AXIS(64, 160)
	MOVE_MASK(V6, V7, R4)
	AND     $7, R2, R0
	NEG     R0, R0
	RORW    R0, R15, R0 // mask, rotated left by the box's lane
	AND     R0, R4

	VDUP R2, V0.S4
	VDUP R2, V1.S4
	ADD  R7<<2, R12, R0
	VST1 [V0.S4, V1.S4], (R0) // indicesA[i], broadcast
	ADD  R7<<2, R13, R0
	LSL  $3, R3
	LEFT_PACK(R4, R3, R0)
	ADD  R4, R7
	SUB  $1, R6
	CBNZ R6, loop

done:
	MOVD R7, ret+112(FP)
	RET

// LOAD_PLANE loads one slabPlane of the ray at R0 into three registers.
#define LOAD_PLANE(plane, origin, scale, row) \
	ADD   $(plane), R0, R1            \
	VLD2R (R1), [origin.S4, scale.S4] \
	MOVWU (plane+slabPlane_rowOffset)(R0), row

// CLIP_INTERVAL computes the times at which the ray crosses one plane of the eight boxes
// in the node at R1, and combines them with the registers low and high by op.
#define CLIP_INTERVAL(op, row, origin, scale, low, high) \
	ADD   row, R1, R2    \
	FLDPQ (R2), (F0, F1) \
	FSUB(origin, 0, 0)   \
	FSUB(origin, 1, 1)   \
	FMUL(scale, 0, 0)    \
	FMUL(scale, 1, 1)    \
	op(low, 0, low)      \
	op(high, 1, high)

// func traverseRay(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int)
TEXT ·traverseRay(SB), NOSPLIT, $0-40
	MOVD r+0(FP), R0
	LOAD_PLANE(ray_nearPlanes, V16, V17, R19)
	LOAD_PLANE(ray_nearPlanes+slabPlane__size, V18, V19, R20)
	LOAD_PLANE(ray_nearPlanes+2*slabPlane__size, V20, V21, R21)
	LOAD_PLANE(ray_farPlanes, V22, V23, R22)
	LOAD_PLANE(ray_farPlanes+slabPlane__size, V24, V25, R23)
	LOAD_PLANE(ray_farPlanes+2*slabPlane__size, V26, V27, R24)
	ADD   $ray_tMin, R0
	VLD2R (R0), [V28.S4, V29.S4] // tMin and tMax
	LOAD_LANE_BITS

	// Lane k of a register is its bytes 4k to 4k + 3, which is k·V14 + V15.
	VMOVI $4, V14.B16
	MOVD  $0x03020100, R0
	VDUP  R0, V15.S4

	MOVD queue+16(FP), R0
	MOVD traversalQueue_refs(R0), R10
	MOVD (traversalQueue_refs+8)(R0), R13 // the queue's size
	MOVD traversalQueue_entryTimes(R0), R11
	MOVD $·leftPackTable(SB), R14
	MOVD $192, R5
	MOVD $24, R9 // the size of a level's slice header
	MOVD view+8(FP), R2
	MOVD rayTraversalView_levels(R2), R15
	MOVD (rayTraversalView_levels+8)(R2), R0
	MOVD $(const_maxTrees*24), R1
	MADD R1, R15, R0, R8 // one past the next level to traverse
	MOVD rayTraversalView_roots(R2), R1
	MOVD (rayTraversalView_roots+8)(R2), R7 // the tail of the queue
	MOVD $0, R6
	B    copyCondition

copyRoot:
	MOVWU (R1)(R6<<2), R0
	MOVW  R0, (R10)(R6<<2)
	ADD   $1, R6

copyCondition:
	CMP  R7, R6
	BLT  copyRoot
	MOVD $0, R6 // the head of the queue

nextLevel:
	MOVD R7, R12 // the end of this level's nodes in the queue
	SUB  R6, R7, R0
	CBZ  R0, done
	ADD  R0<<3, R7, R0
	CMP  R13, R0
	BGT  overflow
	SUB  $(const_maxTrees*24), R8

loop:
	MOVWU (R10)(R6<<2), R3
	LSR   $const_nodeIndexBits, R3, R0        // the tree index
	AND   $(1<<const_nodeIndexBits-1), R3, R2 // the node index
	SUB   R2, R3
	ADD   R2<<3, R3 // the nodeRef of its first child
	MUL   R9, R0
	MOVD  (R8)(R0), R0
	MADD  R5, R0, R2, R1
	VMOV  V28.B16, V4.B16 // tNear
	VMOV  V28.B16, V5.B16
	VMOV  V29.B16, V6.B16 // tFar
	VMOV  V29.B16, V7.B16
	CLIP_INTERVAL(FMAXNM, R19, 16, 17, 4, 5)
	CLIP_INTERVAL(FMAXNM, R20, 18, 19, 4, 5)
	CLIP_INTERVAL(FMAXNM, R21, 20, 21, 4, 5)
	CLIP_INTERVAL(FMINNM, R22, 22, 23, 6, 7)
	CLIP_INTERVAL(FMINNM, R23, 24, 25, 6, 7)
	CLIP_INTERVAL(FMINNM, R24, 26, 27, 6, 7)
	FCMGE(6, 4, 6)
	FCMGE(7, 5, 7)
	MOVE_MASK(V6, V7, R4)
	ADD   R7<<2, R10, R0
	LEFT_PACK(R4, R3, R0)

	// Left-pack tNear with a byte shuffle, using the lanes in V2 and V3.
	IMUL(2, 14, 2)
	IMUL(3, 14, 3)
	VADD V15.S4, V2.S4, V2.S4
	VADD V15.S4, V3.S4, V3.S4
	VTBL V2.B16, [V4.B16, V5.B16], V2.B16
	VTBL V3.B16, [V4.B16, V5.B16], V3.B16
	ADD  R7<<2, R11, R0
	VST1 [V2.S4, V3.S4], (R0)
	ADD  R4, R7
	ADD  $1, R6
	CMP  R12, R6
	BLT  loop

	CMP R15, R8
	BNE nextLevel

done:
	MOVD R6, begin+24(FP)
	MOVD R7, end+32(FP)
	RET

overflow:
	MOVD $0, R6
	MOVD $-1, R7
	B    done

// REDUCE_ROW is a horizontal reduction of one row of the node at R1, from eight values
// to four and then to one. It stores the result in the same row of the box at R0.
#define REDUCE_ROW(pairwise, horizontal, row) \
	FLDPQ row(R1), (F0, F1) \
	pairwise(0, 1, 0)       \
	horizontal(0, 0)        \
	FMOVS F0, row(R0)

// func refitNodes(parents, children level, begin, end nodeIndex)
TEXT ·refitNodes(SB), NOSPLIT, $0-64
	MOVD parents_base+0(FP), R8
	MOVD children_base+24(FP), R9
	MOVD begin+48(FP), R6 // i
	MOVD end+56(FP), R7
	MOVD $192, R5
	B    loopCondition

loop:
	COMPUTE_BOX_ADDRESS(R6, R8, R0) // box i of parents
	MADD R5, R9, R6, R1             // children[i]
	REDUCE_ROW(FMINNM, FMINV, 0)
	REDUCE_ROW(FMINNM, FMINV, 32)
	REDUCE_ROW(FMINNM, FMINV, 64)
	REDUCE_ROW(FMAXNM, FMAXV, 96)
	REDUCE_ROW(FMAXNM, FMAXV, 128)
	REDUCE_ROW(FMAXNM, FMAXV, 160)
	ADD  $1, R6

loopCondition:
	CMP R7, R6
	BLT loop
	RET
