#include "textflag.h"

// func pointees(pointers unsafe.Pointer, n int)
TEXT ·pointees(SB), NOSPLIT, $0-16
	MOVQ pointers+0(FP), SI
	MOVQ n+8(FP), CX
	LEAQ (SI)(CX*8), CX
	JMP  test

next:
	MOVQ       (SI), AX
	PREFETCHT0 (AX)
	ADDQ       $8, SI

test:
	CMPQ SI, CX
	JB   next
	RET

// func lines(start unsafe.Pointer, bytes uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), CX
	ADDQ SI, CX
	JMP  test

next:
	PREFETCHT0 (SI)
	ADDQ       $64, SI

test:
	CMPQ SI, CX
	JB   next
	RET

// func indexed(items unsafe.Pointer, size uintptr, indexes unsafe.Pointer, n int)
TEXT ·indexed(SB), NOSPLIT, $0-32
	MOVQ items+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ indexes+16(FP), SI
	MOVQ n+24(FP), CX
	LEAQ (SI)(CX*4), CX
	JMP  test

next:
	MOVLQSX    (SI), AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ       $4, SI

test:
	CMPQ SI, CX
	JB   next
	RET
