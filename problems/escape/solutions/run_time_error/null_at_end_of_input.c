/* Crashes: fgets returns NULL at the end of the input, and that is not checked. */
#include <stdbool.h>
#include <stdio.h>

static int n, row, column;
static char cave[14][16];

static void read_cave(void) {
    if (scanf("%d", &n) != 1) return;
    for (int r = 0; r < n + 2; r++) {
        if (scanf(" %15[^\n]", cave[r]) != 1) return;
        for (int c = 1; c <= n; c++) {
            if (cave[r][c] == 'A') {
                row = r;
                column = c;
                cave[r][c] = ' ';
            }
        }
    }
}

static void print_cave(void) {
    char under_player = cave[row][column];
    cave[row][column] = 'A';
    for (int r = 0; r < n + 2; r++) puts(cave[r]);
    cave[row][column] = under_player;
}

static int wrap(int index) {
    if (index < 1) return n;
    if (index > n) return 1;
    return index;
}

int main(void) {
    read_cave();
    bool stuck = false;
    char buffer[8];
    getchar(); /* the line break after the map */
    for (;;) {
        char *line = fgets(buffer, sizeof buffer, stdin);
        char key = line[0];
        if (key == '\0') break;
        int r = wrap(row + (key == 's') - (key == 'w'));
        int c = wrap(column + (key == 'd') - (key == 'a'));
        if (stuck) {
            stuck = false;
        } else if (cave[r][c] == '$') {
            puts("Game Over!");
            return 0;
        } else if (cave[r][c] != '#') {
            row = r;
            column = c;
            stuck = cave[r][c] == '@';
        }
        print_cave();
    }
    return 0;
}
