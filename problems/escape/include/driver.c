/* The main of a submission that has only functions. It is both C and C++. */
#include <stdio.h>

/*
 * Not taken from utility.h: a submission may bring a copy whose variables can
 * be included only once in a program.
 */
void readMap(const size_t map_size);
void printMap(const size_t map_size);
void move(size_t map_size, int *is_alive, int *is_stop);

/* Skips white space and leaves the move's letter, if any, for move to read. */
static int has_next_move(void) {
    char letter;
    if (scanf(" %c", &letter) != 1) {
        return 0;
    }
    ungetc((unsigned char)letter, stdin);
    return 1;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) {
        fputs("the input does not start with the size of the map\n", stderr);
        return 1;
    }
    readMap((size_t)n);

    int is_alive = 1;
    int is_stop = 0;
    while (has_next_move()) {
        move((size_t)n, &is_alive, &is_stop);
        if (!is_alive) {
            puts("Game Over!");
            break;
        }
        printMap((size_t)n);
    }
    return 0;
}
