/* What an allocator needs to tell AddressSanitizer which of its bytes are in use. */

#ifndef __MCC_ASAN_INTERFACE_H
#define __MCC_ASAN_INTERFACE_H

#include <sanitizer/common_interface_defs.h>

void __asan_poison_memory_region(void const volatile *__start, size_t __bytes);
void __asan_unpoison_memory_region(void const volatile *__start, size_t __bytes);
int __asan_address_is_poisoned(void const volatile *__address);
void *__asan_region_is_poisoned(void *__start, size_t __bytes);
void __asan_describe_address(void *__address);
void __asan_handle_no_return(void);
void __asan_set_error_report_callback(void (*__callback)(const char *));
const char *__asan_default_options(void);

#ifdef __SANITIZE_ADDRESS__
#define ASAN_POISON_MEMORY_REGION(start, bytes) __asan_poison_memory_region((start), (bytes))
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) __asan_unpoison_memory_region((start), (bytes))
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#endif

#endif
