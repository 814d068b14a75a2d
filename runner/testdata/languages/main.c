#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20 };
char *volatile kept[1000];

static int deep(int n) {
    volatile int below = n ? deep(n - 1) + 1 : 0;
    return below;
}

static char *fill(size_t size) { return memset(malloc(size), 1, size); }

int main(int argc, char **argv) {
    char word[16];
    int n;
    if (fscanf(argc > 2 ? fopen(argv[1], "r") : stdin, "%15s %d", word, &n) != 2) return 9;
    if (!strcmp(word, "deep")) n = deep(n);
    if (!strcmp(word, "block")) kept[0] = fill((size_t)n * MIB);
    if (!strcmp(word, "crash")) abort();
    for (int i = 0; i < n && !strcmp(word, "hoard"); i++) kept[i] = fill(MIB);
    for (int i = 0; i < n && !strcmp(word, "litter"); i++) {
        free(kept[i % 64]);
        kept[i % 64] = fill(MIB);
    }
    fprintf(argc > 2 ? fopen(argv[2], "w") : stdout, "%d\n", n);
}
