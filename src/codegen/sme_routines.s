// SME's support routines, as the AAPCS64 and the ACLE specify them.
//
// Each runs from its label to the next. Callers expect all vector and predicate registers to
// survive, and most general ones, so no routine calls another.

.arch_extension sme

// Sets x17 to one more than a field of an ID register, and loses x16. Linux lets a program read
// those registers, but by a trap, so the answer is kept.
.macro mcc_read_id register, shift, kept
    adrp    x16, \kept
    ldrb    w17, [x16, :lo12:\kept]
    cbnz    w17, 9f
    mrs     x17, \register
    ubfx    x17, x17, #\shift, #4
    add     w17, w17, #1
    strb    w17, [x16, :lo12:\kept]
9:
.endm
.lcomm __mcc_sme_version, 1
.lcomm __mcc_sve_version, 1

.macro mcc_unless_sme version, label
    mcc_read_id id_aa64pfr1_el1, 24, __mcc_sme_version
    cmp     w17, #\version
    b.ls    \label
.endm

// ZA is active if it is on, and no lazy save is pending.
.macro mcc_unless_za_active label
    mcc_unless_sme 1, \label
    mrs     x16, svcr
    tbz     x16, #1, \label
    mrs     x16, tpidr2_el0
    cbnz    x16, \label
.endm

// Loads or stores the slices that a TPIDR2 block lists, and loses x15 to x17. The block holds a
// buffer's address, a 16-bit count and 6 reserved bytes.
.macro mcc_move_slices instruction, block
    ldp     x16, x17, [\block]
    tst     x17, #0xffffffffffff0000
    b.eq    6f
    brk     #1
6:  cbz     x16, 9f
    mov     w15, #0
    b       8f
7:  \instruction za[w15, 0], [x16]
    addsvl  x16, x16, #1
    add     w15, w15, #1
8:  cmp     w15, w17
    b.lo    7b
9:
.endm

// Copies x2 bytes from x1 to x0, from the lowest up.
.macro mcc_copy_up
    mov     x3, x0
6:  cmp     x2, #16
    b.lo    7f
    ldp     x4, x5, [x1], #16
    stp     x4, x5, [x3], #16
    sub     x2, x2, #16
    b       6b
7:  cbz     x2, 8f
    ldrb    w4, [x1], #1
    strb    w4, [x3], #1
    sub     x2, x2, #1
    b       7b
8:
.endm

__arm_sme_state:
    mov     x0, #0
    mov     x1, #0
    mcc_unless_sme 1, 1f
    mrs     x0, svcr
    and     x0, x0, #3
    orr     x0, x0, #0xc000000000000000
    mrs     x1, tpidr2_el0
1:  ret

__arm_get_current_vg:
    mov     x0, #0
    mcc_unless_sme 1, 1f
    mrs     x16, svcr
    tbnz    x16, #0, 2f
1:  mcc_read_id id_aa64pfr0_el1, 32, __mcc_sve_version
    cmp     w17, #1
    b.eq    3f
2:  cntd    x0
3:  ret

__arm_tpidr2_save:
    mcc_unless_sme 1, 1f
    mrs     x14, tpidr2_el0
    cbz     x14, 1f
    mcc_move_slices str, x14
1:  ret

__arm_tpidr2_restore:
    mrs     x14, tpidr2_el0
    cbnz    x14, 1f
    mcc_move_slices ldr, x0
    ret
1:  brk     #1

__arm_za_disable:
    mcc_unless_sme 1, 2f
    mrs     x14, tpidr2_el0
    cbz     x14, 1f
    mcc_move_slices str, x14
    msr     tpidr2_el0, xzr
1:  smstop  za
2:  ret

__arm_sme_state_size:
    // The buffer has a word that says whether it is in use, a TPIDR2 block at 16, ZT0 at 32 and
    // ZA at 96.
    mov     x0, #16
    mcc_unless_za_active 1f
    rdsvl   x16, #1
    mul     x0, x16, x16
    add     x0, x0, #96
1:  ret

__arm_sme_save:
    tst     x0, #15
    b.ne    3f
    str     xzr, [x0]
    mcc_unless_za_active 2f
    mcc_unless_sme 2, 1f
    add     x16, x0, #32
    .inst   0xe13f8200 // str zt0, [x16], which older assemblers lack
1:  add     x16, x0, #96
    rdsvl   x17, #1
    str     x17, [x0]
    stp     x16, x17, [x0, #16]!
    msr     tpidr2_el0, x0
2:  ret
3:  brk     #1

__arm_sme_restore:
    tst     x0, #15
    b.ne    5f
    ldr     x16, [x0]
    cbz     x16, 4f
    mcc_unless_za_active 1f
    b       5f
1:  smstart za
    mrs     x16, tpidr2_el0
    msr     tpidr2_el0, xzr
    cbnz    x16, 3f
    // The caller counts on x15, so a spare word of the buffer keeps it.
    str     x15, [x0, #8]
    add     x15, x0, #16
    mcc_move_slices ldr, x15
    ldr     x15, [x0, #8]
3:  mcc_unless_sme 2, 4f
    add     x16, x0, #32
    .inst   0xe11f8200 // ldr zt0, [x16]
4:  ret
5:  brk     #1

__arm_sc_memcpy:
    mcc_copy_up
    ret

__arm_sc_memmove:
    sub     x3, x0, x1
    cmp     x3, x2
    b.lo    1f
    mcc_copy_up
    ret
1:  add     x1, x1, x2
    add     x3, x0, x2
2:  cmp     x2, #16
    b.lo    3f
    ldp     x4, x5, [x1, #-16]!
    stp     x4, x5, [x3, #-16]!
    sub     x2, x2, #16
    b       2b
3:  cbz     x2, 4f
    ldrb    w4, [x1, #-1]!
    strb    w4, [x3, #-1]!
    sub     x2, x2, #1
    b       3b
4:  ret

__arm_sc_memset:
    mov     x3, x0
    and     x1, x1, #0xff
    mov     x4, #0x0101010101010101
    mul     x1, x1, x4
1:  cmp     x2, #16
    b.lo    2f
    stp     x1, x1, [x3], #16
    sub     x2, x2, #16
    b       1b
2:  cbz     x2, 3f
    strb    w1, [x3], #1
    sub     x2, x2, #1
    b       2b
3:  ret

__arm_sc_memchr:
1:  cbz     x2, 2f
    ldrb    w3, [x0]
    cmp     w3, w1, uxtb
    b.eq    3f
    add     x0, x0, #1
    sub     x2, x2, #1
    b       1b
2:  mov     x0, #0
3:  ret
