#include "textflag.h"

#define SYS_clone 220
#define VFORK_FLAGS 0x104111 // CLONE_PARENT_SETTID | CLONE_VFORK | CLONE_VM | SIGCHLD

// func vfork(id *int32) int
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-16
	MOVD $VFORK_FLAGS, R0
	MOVD ZR, R1
	MOVD id+0(FP), R2
	MOVD ZR, R3
	MOVD ZR, R4
	MOVD $SYS_clone, R8
	SVC
	MOVD R0, ret+8(FP)
	RET

// func systemCall(number, a, b, c, d, e, f uintptr) int
TEXT ·systemCall(SB), NOSPLIT|NOFRAME, $0-64
	MOVD number+0(FP), R8
	MOVD a+8(FP), R0
	MOVD b+16(FP), R1
	MOVD c+24(FP), R2
	MOVD d+32(FP), R3
	MOVD e+40(FP), R4
	MOVD f+48(FP), R5
	SVC
	MOVD R0, ret+56(FP)
	RET
