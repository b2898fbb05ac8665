static int sloppy(void) {
    int unused;
    return 1 << 40;
}
