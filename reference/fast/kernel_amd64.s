//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The SIMD kernels of kernel.go in AVX2. A Y register has eight float32 or int32
// lanes, and an instruction operates on all eight. The destination is the last operand.
//
// A node is six rows of 32 bytes: min x, y, z at offsets 0, 32, 64, and max
// x, y, z at 96, 128, 160. So box i of a level has the byte offset
// 192·(i/8) + 4·(i%8), which is 4·(i + 5·(i&^7)).
#define COMPUTE_BOX_ADDRESS(index, level, address) \
	MOVQ index, address                \
	ANDQ $~7, address                  \
	LEAQ (address)(address*4), address \
	ADDQ index, address                \
	LEAQ (level)(address*4), address

// TEST_AXIS sets each lane of result to all ones if, on one axis, the box at AX
// overlaps that lane of the node at BX. lo and hi are the offsets of the axis's rows.
#define TEST_AXIS(lo, hi, result) \
	VBROADCASTSS lo(AX), result             \ // the box's min, broadcast
	VBROADCASTSS hi(AX), Y3                 \ // the box's max, broadcast
	VCMPPS       $2, hi(BX), result, result \ // min ≤ the lanes' max
	VCMPPS       $13, lo(BX), Y3, Y3        \ // max ≥ the lanes' min
	VANDPS       Y3, result, result

// func meetAVX2(levelA, levelB level, indicesA, parentsB []boxIndex, mask laneMask, outA, outB *boxIndex) int
TEXT ·meetAVX2(SB), NOSPLIT, $0-128
	MOVQ levelA_base+0(FP), R8
	MOVQ levelB_base+24(FP), R9
	MOVQ indicesA_base+48(FP), R10
	MOVQ parentsB_base+72(FP), R11
	MOVQ outA+104(FP), R12
	MOVQ outB+112(FP), R13
	LEAQ ·leftPackTable(SB), R14
	XORQ SI, SI // i
	XORQ DI, DI // count
	JMP  loopCondition

loop:
	MOVL   (R10)(SI*4), CX
	COMPUTE_BOX_ADDRESS(CX, R8, AX) // AX: box indicesA[i] of levelA
	MOVL   (R11)(SI*4), BX
	IMULQ  $192, BX
	ADDQ   R9, BX // BX: levelB[parentsB[i]]

	TEST_AXIS(0, 96, Y0)
	TEST_AXIS(32, 128, Y1)
	TEST_AXIS(64, 160, Y2)
	VANDPS    Y1, Y0, Y0
	VANDPS    Y2, Y0, Y0
	VMOVMSKPS Y0, AX // one bit for each lane that overlaps
	MOVL      mask+96(FP), DX
	ANDL      $7, CX
	ROLL      CX, DX
	ANDL      DX, AX // restricted to the lanes that mask selects

	// Branchless left packing: store eight results, the hits first, and advance
	// count by the number of hits. The next iteration overwrites the rest.
	VPBROADCASTD (R10)(SI*4), Y0
	VPBROADCASTD (R11)(SI*4), Y1
	VPSLLD       $3, Y1, Y1
	VPMOVZXBD    (R14)(AX*8), Y2
	VPADDD       Y2, Y1, Y1
	VMOVDQU      Y0, (R12)(DI*4) // indicesA[i], broadcast
	VMOVDQU      Y1, (R13)(DI*4) // 8·parentsB[i] + the lane of each hit
	POPCNTL      AX, AX
	ADDQ         AX, DI
	INCQ         SI

loopCondition:
	CMPQ SI, indicesA_len+56(FP)
	JLT  loop
	MOVQ DI, ret+120(FP)
	VZEROUPPER
	RET

// LOAD_PLANE loads one slabPlane of the ray at AX into three registers.
#define LOAD_PLANE(plane, origin, scale, row) \
	VBROADCASTSS (plane+slabPlane_origin)(AX), origin \
	VBROADCASTSS (plane+slabPlane_scale)(AX), scale   \
	MOVL         (plane+slabPlane_rowOffset)(AX), row

// CLIP_INTERVAL computes the times at which the ray crosses one plane of the eight
// boxes in the node at CX, and combines them with the register times by op.
// Given NaN, VMAXPS and VMINPS return their first operand, so a NaN time is ignored.
#define CLIP_INTERVAL(op, row, origin, scale, times) \
	VSUBPS (row)(CX*1), origin, Y14 \
	VMULPS scale, Y14, Y14          \
	op     times, Y14, times

// INTERSECT_NODE runs the slab test on the node in element SI of the queue, on the level
// at R15, and left-packs the hits into the queue, as meetAVX2 does. It leaves the hits'
// lanes in Y14, tNear of all lanes in Y12, and the comparison of SI with BX in the flags.
#define INTERSECT_NODE \
	MOVL         (R14)(SI*4), DX                 \
	MOVL         DX, CX                          \
	MOVL         DX, AX                          \
	SHRL         $const_nodeIndexBits, CX        \ // the tree index
	ANDL         $(1<<const_nodeIndexBits-1), AX \ // the node index
	SUBL         AX, DX                          \
	LEAL         (DX)(AX*8), DX                  \ // the nodeRef of its first child
	LEAQ         (CX)(CX*2), CX                  \
	IMULQ        $192, AX                        \
	MOVQ         (R15)(CX*8), CX                 \
	ADDQ         AX, CX                          \
	VBROADCASTSS tMin-8(SP), Y12                 \ // tNear
	VMOVAPS      Y15, Y13                        \ // tFar
	CLIP_INTERVAL(VMAXPS, R8, Y0, Y1, Y12)       \
	CLIP_INTERVAL(VMINPS, R11, Y6, Y7, Y13)      \
	CLIP_INTERVAL(VMAXPS, R9, Y2, Y3, Y12)       \
	CLIP_INTERVAL(VMINPS, R12, Y8, Y9, Y13)      \
	CLIP_INTERVAL(VMAXPS, R10, Y4, Y5, Y12)      \
	CLIP_INTERVAL(VMINPS, R13, Y10, Y11, Y13)    \
	VCMPPS       $2, Y13, Y12, Y13               \ // tNear ≤ tFar
	VMOVMSKPS    Y13, AX                         \
	LEAQ         ·leftPackTable(SB), CX          \
	VPMOVZXBD    (CX)(AX*8), Y14                 \
	VMOVD        DX, X13                         \
	VPBROADCASTD X13, Y13                        \
	VPADDD       Y14, Y13, Y13                   \
	VMOVDQU      Y13, (R14)(DI*4)                \
	POPCNTL      AX, AX                          \
	ADDQ         AX, DI                          \
	INCQ         SI                              \
	CMPQ         SI, BX

// func traverseRayAVX2(r *ray, view *rayTraversalView, queue *traversalQueue) (begin, end int)
TEXT ·traverseRayAVX2(SB), NOSPLIT, $16-40
	MOVQ r+0(FP), AX
	LOAD_PLANE(ray_nearPlanes, Y0, Y1, R8)
	LOAD_PLANE(ray_nearPlanes+slabPlane__size, Y2, Y3, R9)
	LOAD_PLANE(ray_nearPlanes+2*slabPlane__size, Y4, Y5, R10)
	LOAD_PLANE(ray_farPlanes, Y6, Y7, R11)
	LOAD_PLANE(ray_farPlanes+slabPlane__size, Y8, Y9, R12)
	LOAD_PLANE(ray_farPlanes+2*slabPlane__size, Y10, Y11, R13)
	VBROADCASTSS ray_tMax(AX), Y15
	MOVL         ray_tMin(AX), CX
	MOVL         CX, tMin-8(SP)

	MOVQ  queue+16(FP), CX
	MOVQ  traversalQueue_refs(CX), R14
	MOVQ  view+8(FP), CX
	MOVQ  (rayTraversalView_levels+8)(CX), R15
	IMULQ $(const_maxTrees*24), R15          // a level is a 24-byte slice header
	ADDQ  rayTraversalView_levels(CX), R15   // one past the next level to traverse
	MOVQ  (rayTraversalView_roots+8)(CX), DI // the tail of the queue
	MOVQ  rayTraversalView_roots(CX), CX
	XORQ  SI, SI
	JMP   copyCondition

copyRoot:
	MOVL (CX)(SI*4), DX
	MOVL DX, (R14)(SI*4)
	INCQ SI

copyCondition:
	CMPQ SI, DI
	JLT  copyRoot
	XORQ SI, SI // the head of the queue

nextLevel:
	MOVQ DI, BX // the end of this level's nodes in the queue
	MOVQ DI, DX
	SUBQ SI, DX
	JEQ  done
	LEAQ (DI)(DX*8), DX
	MOVQ queue+16(FP), CX
	CMPQ DX, (traversalQueue_refs+8)(CX)
	JGT  overflow
	SUBQ $(const_maxTrees*24), R15
	MOVQ view+8(FP), CX
	CMPQ R15, rayTraversalView_levels(CX)
	JEQ  leafLoop

internalLoop:
	INTERSECT_NODE
	JLT internalLoop
	JMP nextLevel

leafLoop:
	MOVL       (R14)(SI*4), AX
	MOVL       AX, DX
	SHRL       $const_nodeIndexBits, DX
	ANDL       $(1<<const_nodeIndexBits-1), AX
	LEAQ       (DX)(DX*2), DX
	MOVQ       view+8(FP), CX
	SHLQ       $6, AX // eight proxies are 64 bytes
	ADDQ       rayTraversalView_proxies(CX)(DX*8), AX
	PREFETCHT0 (AX) // the caller reads their ids next

	MOVQ    DI, oldEnd-16(SP)
	INTERSECT_NODE
	MOVQ    queue+16(FP), CX
	MOVQ    traversalQueue_entryTimes(CX), CX
	MOVQ    oldEnd-16(SP), DX
	VPERMPS Y12, Y14, Y12
	VMOVUPS Y12, (CX)(DX*4)
	JLT     leafLoop

done:
	MOVQ SI, begin+24(FP)
	MOVQ DI, end+32(FP)
	VZEROUPPER
	RET

overflow:
	XORQ SI, SI
	MOVQ $-1, DI
	JMP  done

// REDUCE_ROW is a horizontal reduction by op of one row of the node at BX, from eight
// values to four, two and one. It stores the result in the same row of the box at AX.
#define REDUCE_ROW(op, row) \
	VMOVUPS   row(BX), X0        \
	op        row+16(BX), X0, X0 \
	VMOVHLPS  X0, X0, X1         \
	op        X1, X0, X0         \
	VMOVSHDUP X0, X1             \
	op        X1, X0, X0         \
	VMOVSS    X0, row(AX)

// func refitNodesAVX2(parents, children level, begin, end nodeIndex)
TEXT ·refitNodesAVX2(SB), NOSPLIT, $0-64
	MOVQ parents_base+0(FP), R8
	MOVQ children_base+24(FP), R9
	MOVQ begin+48(FP), SI // i
	JMP  loopCondition

loop:
	COMPUTE_BOX_ADDRESS(SI, R8, AX) // AX: box i of parents
	IMUL3Q $192, SI, BX
	ADDQ   R9, BX // BX: children[i]
	REDUCE_ROW(VMINPS, 0)
	REDUCE_ROW(VMINPS, 32)
	REDUCE_ROW(VMINPS, 64)
	REDUCE_ROW(VMAXPS, 96)
	REDUCE_ROW(VMAXPS, 128)
	REDUCE_ROW(VMAXPS, 160)
	INCQ   SI

loopCondition:
	CMPQ SI, end+56(FP)
	JLT  loop
	RET

// GET_PROXY_BOX sets address to the AABB of one of the proxies at R10, or to emptyAABB for
// a tombstone. Adjacent leaves have unrelated table slots, so it also prefetches the
// AABB of a later proxy, at R11. A prefetch cannot fault, even for a tombstone.
#define GET_PROXY_BOX(lane, address) \
	MOVLQSX    (lane*proxy__size)(R11), DX \
	LEAQ       (DX)(DX*2), DX              \ // a box is 3·8 bytes,
	PREFETCHT0 (R9)(DX*8)                  \
	PREFETCHT0 23(R9)(DX*8)                \ // and may end in the next cache line
	MOVLQSX    (lane*proxy__size)(R10), DX \
	LEAQ       (DX)(DX*2), DX              \
	LEAQ       (R9)(DX*8), address         \
	TESTQ      DX, DX                      \
	CMOVQLT    R12, address

// LOAD_BOXES loads the AABBs for lane and lane+4 into the halves of two registers:
// their first four coordinates into mins, and their last four into maxes.
#define LOAD_BOXES(lane, minsLow, mins, maxesLow, maxes) \
	GET_PROXY_BOX(lane, AX)          \
	GET_PROXY_BOX((lane+4), BX)      \
	VMOVUPS     (AX), minsLow        \
	VINSERTF128 $1, (BX), mins, mins \
	VMOVUPS     8(AX), maxesLow      \
	VINSERTF128 $1, 8(BX), maxes, maxes

// TRANSPOSE_ROWS converts four such registers (AoS) to two rows of the node at R8 (SoA): the first
// and second coordinates of each box with VUNPCKLPS, the third and fourth with VUNPCKHPS.
#define TRANSPOSE_ROWS(unpack, a, b, c, d, row) \
	unpack    b, a, Y8     \
	unpack    d, c, Y9     \
	VUNPCKLPD Y9, Y8, Y10  \
	VUNPCKHPD Y9, Y8, Y11  \
	VMOVUPS   Y10, row(R8) \
	VMOVUPS   Y11, row+32(R8)

// func gatherBoxesAVX2(leafNodes level, boxes []geom.AABB, proxies []proxy)
TEXT ·gatherBoxesAVX2(SB), NOSPLIT, $0-72
	MOVQ   leafNodes_base+0(FP), R8
	MOVQ   leafNodes_len+8(FP), CX
	MOVQ   boxes_base+24(FP), R9
	MOVQ   proxies_base+48(FP), R10
	LEAQ   ·emptyAABB(SB), R12
	MOVQ   proxies_len+56(FP), R13
	LEAQ   -64(R10)(R13*8), R13 // the last eight proxies
	JMP    loopCondition

loop:
	LEAQ    512(R10), R11 // the prefetch distance is eight nodes,
	CMPQ    R11, R13
	CMOVQHI R13, R11 // clamped to the end of proxies
	LOAD_BOXES(0, X0, Y0, X4, Y4)
	LOAD_BOXES(1, X1, Y1, X5, Y5)
	LOAD_BOXES(2, X2, Y2, X6, Y6)
	LOAD_BOXES(3, X3, Y3, X7, Y7)
	TRANSPOSE_ROWS(VUNPCKLPS, Y0, Y1, Y2, Y3, 0)   // min x, min y
	TRANSPOSE_ROWS(VUNPCKHPS, Y0, Y1, Y2, Y3, 64)  // min z, max x
	TRANSPOSE_ROWS(VUNPCKHPS, Y4, Y5, Y6, Y7, 128) // max y, max z
	ADDQ    $192, R8
	ADDQ    $64, R10

loopCondition:
	DECQ CX
	JGE  loop
	VZEROUPPER
	RET

// TEST_SEPARATION sets each of the first three lanes of result to all ones if, on that axis, the min
// of box a exceeds the max of box b. a and b are 3·(slot + 1), and R9 is the address of slot −1.
#define TEST_SEPARATION(a, b, result) \
	VPSHUFD $0x39, 8(R9)(b*8), result \   // b's max x, y, z, shuffled to lanes 0 to 2
	VCMPPS  $1, (R9)(a*8), result, result // less than a's min

// func findDisjointPairsAVX2(pairs []geom.Pair, boxes []geom.AABB, slotsPlusOne []int32) uint64
TEXT ·findDisjointPairsAVX2(SB), NOSPLIT, $0-80
	MOVQ pairs_base+0(FP), R8
	MOVQ pairs_len+8(FP), SI
	SHLQ $4, SI // iterate backwards, so that pairs[0] ends in bit 0
	MOVQ boxes_base+24(FP), R9
	SUBQ $24, R9
	MOVQ slotsPlusOne_base+48(FP), R10
	XORQ DI, DI // mask
	JMP  loopCondition

loop:
	MOVQ      (R8)(SI*1), AX
	MOVQ      8(R8)(SI*1), BX
	MOVL      (R10)(AX*4), AX
	MOVL      (R10)(BX*4), BX
	LEAQ      (AX)(AX*2), AX // a box is 3·8 bytes
	LEAQ      (BX)(BX*2), BX
	TEST_SEPARATION(AX, BX, X0)
	TEST_SEPARATION(BX, AX, X1)
	VORPS     X1, X0, X0
	VMOVMSKPS X0, AX
	ANDL      $7, AX
	NEGL      AX     // sets the carry if the boxes are separated on any axis
	ADCQ      DI, DI // shifts the carry into the mask

loopCondition:
	SUBQ $16, SI
	JGE  loop
	MOVQ DI, ret+72(FP)
	RET
