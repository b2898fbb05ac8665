// Declarations, initializers and the layout of statements.

#define NOTHING()

struct Inner { int a, b; };
struct Outer { struct Inner inner; int c; };
enum Side { LEFT, RIGHT };
void use(long);
extern int declared;

int declared, undeclared;
static const int unused_constant = 1;

static struct Outer lists[] = {
    {0},
    {{1}, 2},
    {{1, 2}},
    {.c = 1},
    {1, 2, 3},
    {.c = 1,
     .c = 2},
};

struct { int only[2]; } const wrapper = {1, 2};

static const char *const words[] = {
    "one",
    "two" "three",
    "four",
};

static void uses(int declared, int only_set, int marked __attribute__((unused))) {
    typedef int Unused;
    int counted = 0, measured, silenced;
    static int calls;
    volatile int device = 0;
    only_set = 1;
    marked = 1;
    counted += declared;
    measured = 1;
    silenced = 1;
    calls++;
    device++;
    (void)silenced;
    use(sizeof measured);
    for (int i = 0; i < 2; i++)
        for (int i = 0; i < 2; i++)
            use(lists[i].c + *words[i]);
}

void layout(int a, int b, enum Side side) {
    uses(1, 2, 3);
    if (a)
        if (b) use(1);
    else use(2);
    while (a--);
        use(3);
    while (b--);
    use(4);
    for (; a < 4; a++);
    {
        use(5);
    }
    if (a) NOTHING();
    if (a)
        ;
    for (; a < 8; a++)
        use(6);
        use(7);
    if (a) use(8);
    use(9);
    switch (a < b) { default: break; }
    switch (side) { case LEFT: break; default: break; }
}

extern int defined_anyway = 1;
void takes(struct Unknown *);

void cases(enum Side side, unsigned char byte) {
    switch (side) { case LEFT: case RIGHT: case 7: break; }
    switch (byte) { case 255: break; }
    switch (byte) { case 300: break; }
    switch (byte) { case -1: break; }
}
