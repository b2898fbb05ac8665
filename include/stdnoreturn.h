/* _Noreturn (C17 7.23). */

#ifndef __MCC_STDNORETURN_H
#define __MCC_STDNORETURN_H

#define noreturn _Noreturn

#endif
