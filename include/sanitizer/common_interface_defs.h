/* What the libraries of all sanitizers offer. */

#ifndef __MCC_COMMON_INTERFACE_DEFS_H
#define __MCC_COMMON_INTERFACE_DEFS_H

#include <stddef.h>

void __sanitizer_print_stack_trace(void);
void __sanitizer_set_death_callback(void (*__callback)(void));
void __sanitizer_start_switch_fiber(void **__saved, const void *__bottom, size_t __bytes);
void __sanitizer_finish_switch_fiber(void *__saved, const void **__old_bottom, size_t *__old_bytes);

#endif
