#include <stdio.h>

int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r");
    int h, p, k
    fscanf(in, "%d %d %d", &h, &p, &k);
    return 0;
}
