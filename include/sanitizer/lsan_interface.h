/* Telling LeakSanitizer what is no leak, and when to look. */

#ifndef __MCC_LSAN_INTERFACE_H
#define __MCC_LSAN_INTERFACE_H

#include <sanitizer/common_interface_defs.h>

void __lsan_disable(void);
void __lsan_enable(void);
void __lsan_ignore_object(const void *__object);
void __lsan_register_root_region(const void *__start, size_t __bytes);
void __lsan_unregister_root_region(const void *__start, size_t __bytes);
void __lsan_do_leak_check(void);
int __lsan_do_recoverable_leak_check(void);

#endif
