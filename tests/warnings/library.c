// Calls to the C library with arguments that cannot be right, and with ones that can.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Node { struct Node *next; char name[8]; };
void use(long);

void sizes(struct Node *node, struct Node **slot, char *text, const char *from) {
    memset(node, 0, sizeof(struct Node *));
    memset(node, 0, sizeof *node);
    memcpy(slot, &node, sizeof node);
    memcpy(node, from, sizeof node);
    strncpy(text, from, sizeof text);
    use(memcmp(text, from, sizeof from));
    use(memcmp(text, from, 4 != 0));
    memset(text, sizeof *node, 1);
}

void buffers(const char *from, int number) {
    char small[4] = "";
    struct Node node;
    memset(small, 0, 5);
    memset(small, 0, 4);
    memmove(small + 2, from, 3);
    memcpy(&node, from, sizeof node + 1);
    strncpy(small, from, 8);
    strncat(small, from, sizeof small);
    strcpy(small, "abc");
    sprintf(small, "%4d", number);
    sprintf(small, "%d%%%s", number, from);
    snprintf(small, sizeof small, "size %d", number);
    use(snprintf(NULL, 0, "size %d", number));
    if (sizeof small > 8) memset(small, 0, 8);
}

void numbers(double real, unsigned count, int small) {
    use(abs((int)count));
    use(labs(small));
    use(abs(count) > 0);
    use(abs(real) > 0);
    use(fabs(small) > 0);
    use(fabsf(real) > 0);
}

void frees(char *allocated) {
    char array[4];
    int variable;
    free(array);
    free(&variable);
    free(allocated);
}

void allocates_and_scans(void) {
    char word[8];
    long *too_small = malloc(sizeof(int));
    long *enough = calloc(2, sizeof(int));
    use(scanf("%8s", word));
    use(scanf("%*s %ld %7s", enough, word));
    free(too_small);
}
