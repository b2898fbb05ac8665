/* For assembly files under -fcf-protection: _CET_ENDBR is the landing pad of an indirect branch,
   and including this header adds the note which tells the linker that the file has them. */

#ifndef __MCC_CET_H
#define __MCC_CET_H

#ifdef __ASSEMBLER__

#if defined __CET__ && (__CET__ & 1)
#define _CET_ENDBR endbr64
#else
#define _CET_ENDBR
#endif

#ifdef __CET__
.pushsection .note.gnu.property, "a", @note
.balign 8
.long 4, 16, 5 /* The sizes of the name and of the property, and NT_GNU_PROPERTY_TYPE_0. */
.asciz "GNU"
.long 0xc0000002, 4, __CET__, 0 /* GNU_PROPERTY_X86_FEATURE_1_AND, padded to 8 bytes. */
.popsection
#endif

#endif

#endif
