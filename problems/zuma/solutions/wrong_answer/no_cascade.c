/* Wrong: a cascade stops after one round, although it should repeat. */
#include <stdio.h>
#include <string.h>

#define MAX_LENGTH 1000
#define EMPTY '.'

static char track[MAX_LENGTH + 2];
static int length;

/* Returns the cell of the leftmost ball, or 0 if there is none. */
static int first_ball(void) {
    for (int cell = 1; cell <= length; cell++)
        if (track[cell] != EMPTY) return cell;
    return 0;
}

/* Frees a cell by moving its ball, and the chain to its right, one cell on. */
static void push(int cell) {
    int gap = cell;
    while (track[gap] != EMPTY) gap++;
    for (; gap > cell; gap--) track[gap] = track[gap - 1];
    track[cell] = EMPTY;
}

/* Counts the balls of a colour from a cell on, in direction -1 or +1. */
static int count(char colour, int cell, int direction) {
    int balls = 0;
    while (track[cell + balls * direction] == colour) balls++;
    return balls;
}

static void clear(int cell) {
    int left = cell - count(track[cell], cell, -1);
    int right = cell + count(track[cell], cell, +1);
    if (track[left] != EMPTY && track[left] == track[right]) {
        int on_left = count(track[left], left, -1);
        int on_right = count(track[right], right, +1);
        if (on_left + on_right >= 3) {
            left -= on_left;
            right += on_right;
        }
    }
    for (int hole = left + 1; hole < right; hole++) track[hole] = EMPTY;
}

static void shoot(char colour, int cell) {
    char before = track[cell - 1], after = track[cell + 1];
    if (track[cell] == EMPTY) {
        if (before != EMPTY || after != EMPTY) track[cell] = colour;
    } else if (track[cell] == colour && (before == colour || after == colour)) {
        clear(cell);
    } else {
        push(cell);
        track[cell] = colour;
    }
}

static void play(FILE *in, FILE *out) {
    int balls, shots;
    if (fscanf(in, "%d %d %d", &length, &balls, &shots) != 3) return;
    memset(track, EMPTY, sizeof track);
    for (int cell = 1; cell <= balls; cell++)
        if (fscanf(in, " %c", &track[cell]) != 1) return;

    for (int turn = 1; turn <= shots; turn++) {
        char colour;
        int cell;
        if (fscanf(in, " %c %d", &colour, &cell) != 2) return;
        push(first_ball());
        if (track[length] == EMPTY) shoot(colour, cell);
        if (track[length] != EMPTY) {
            fprintf(out, "-1\n%d\n", turn);
            return;
        }
        if (first_ball() == 0) {
            fprintf(out, "0\n%d\n", turn);
            return;
        }
    }
    fprintf(out, "1\n%.*s\n", length, track + 1);
}

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    FILE *in = fopen(argv[1], "r");
    FILE *out = fopen(argv[2], "w");
    if (in == NULL || out == NULL) return 1;
    play(in, out);
    return fclose(out) != 0;
}
