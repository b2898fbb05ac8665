// What `mod.rs` stops in and looks at.
typedef float vec4 __attribute__((vector_size(16)));
typedef int mat2x3 __attribute__((matrix_type(2, 3)));

enum colour { RED, GREEN = 5 };

struct node {
    const char *name;
    struct node *next;
    unsigned low : 3, high : 7;
    union { short half; char bytes[2]; };
};

int table[2][2] = {{1, 2}, {3, 4}};

static int inspect(int count, vec4 lanes, mat2x3 grid, struct node list) {
    static long visits = 41;
    enum colour colour = GREEN;
    _Complex double z = 1 + 2.0i;
    _Complex int whole = 3 + 4i;
    unsigned _BitInt(100) wide = 1267650600228229401496703205375uwb;
    int shadowed = 1;
    {
        int shadowed = 2;
        visits += shadowed; // STOP
    }
    return count + shadowed;
}

int main(void) {
    struct node last = {"last"}, first = {"first", &last, 5, 100, {258}};
    mat2x3 grid = {{1, 2, 3}, {4, 5, 6}};
    return inspect(7, (vec4){1, 2, 3, 4.5f}, grid, first) - 8;
}
