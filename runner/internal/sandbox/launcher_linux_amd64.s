#include "textflag.h"

#define SYS_clone 56
#define VFORK_FLAGS 0x104111 // CLONE_PARENT_SETTID | CLONE_VFORK | CLONE_VM | SIGCHLD

// func vfork(id *int32) int
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ $VFORK_FLAGS, DI
	XORL SI, SI
	MOVQ id+0(FP), DX
	XORL R10, R10
	XORL R8, R8
	MOVL $SYS_clone, AX

	// The child's calls overwrite the return address, so it waits in a register.
	POPQ    R12
	SYSCALL
	PUSHQ   R12
	MOVQ    AX, ret+8(FP)
	RET

// func systemCall(number, a, b, c, d, e, f uintptr) int
TEXT ·systemCall(SB), NOSPLIT|NOFRAME, $0-64
	MOVQ number+0(FP), AX
	MOVQ a+8(FP), DI
	MOVQ b+16(FP), SI
	MOVQ c+24(FP), DX
	MOVQ d+32(FP), R10
	MOVQ e+40(FP), R8
	MOVQ f+48(FP), R9
	SYSCALL
	MOVQ AX, ret+56(FP)
	RET
