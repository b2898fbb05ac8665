#ifndef MISGUARDED_H
#define MISGAURDED_H
#endif
