/* Walking the stack with libgcc's unwinder: the part of the ABI that backtraces need. */

#ifndef __MCC_UNWIND_H
#define __MCC_UNWIND_H

typedef __UINTPTR_TYPE__ _Unwind_Word, _Unwind_Ptr;
typedef __INTPTR_TYPE__ _Unwind_Sword;
typedef struct _Unwind_Context _Unwind_Context;

typedef enum {
    _URC_NO_REASON = 0,
    _URC_FOREIGN_EXCEPTION_CAUGHT = 1,
    _URC_FATAL_PHASE2_ERROR = 2,
    _URC_FATAL_PHASE1_ERROR = 3,
    _URC_NORMAL_STOP = 4,
    _URC_END_OF_STACK = 5,
    _URC_HANDLER_FOUND = 6,
    _URC_INSTALL_CONTEXT = 7,
    _URC_CONTINUE_UNWIND = 8,
#ifdef __arm__
    _URC_OK = 0,
    _URC_FAILURE = 9,
#endif
} _Unwind_Reason_Code;

typedef _Unwind_Reason_Code (*_Unwind_Trace_Fn)(_Unwind_Context *, void *);

_Unwind_Reason_Code _Unwind_Backtrace(_Unwind_Trace_Fn, void *);
_Unwind_Word _Unwind_GetCFA(_Unwind_Context *);
_Unwind_Ptr _Unwind_GetRegionStart(_Unwind_Context *);

#ifdef __arm__
/* Arm's exception ABI has one accessor, which takes a register's class and representation. */
int _Unwind_VRS_Get(_Unwind_Context *, int, unsigned, int, void *);

static __inline__ _Unwind_Word _Unwind_GetGR(_Unwind_Context *__context, int __register) {
    _Unwind_Word __value;
    _Unwind_VRS_Get(__context, 0, __register, 0, &__value);
    return __value;
}

/* The low bit only tells Thumb code from Arm code. */
#define _Unwind_GetIP(context) (_Unwind_GetGR(context, 15) & ~(_Unwind_Word)1)
#define _Unwind_GetIPInfo(context, is_exact) (*(is_exact) = 0, _Unwind_GetIP(context))
#else
_Unwind_Word _Unwind_GetGR(_Unwind_Context *, int);
_Unwind_Ptr _Unwind_GetIP(_Unwind_Context *);
_Unwind_Ptr _Unwind_GetIPInfo(_Unwind_Context *, int *);
void *_Unwind_FindEnclosingFunction(void *);
#endif

#endif
