#include <conio.h>
#include <stdio.h>

char cell[1003]; /* 0 is an empty cell */

void push(int at, char ball) {
    do {
        char next = cell[at];
        cell[at++] = ball;
        ball = next;
    } while (ball);
}

void clear(int at) {
    int left = at, right = at, least = 0;
    while (cell[left] && cell[left] == cell[right]) {
        int from = left, to = right;
        while (cell[from] == cell[left]) from--;
        while (cell[to] == cell[right]) to++;
        if (left - from + to - right < least) return;
        for (int i = from + 1; i < to; i++) cell[i] = 0;
        left = from, right = to, least = 3;
    }
}

int firstBall(int h) {
    for (int i = 1; i <= h; i++)
        if (cell[i]) return i;
    return 0;
}

void main(int argc, char **argv) {
    FILE *in, *out;
    int h, p, k, at, turn = 0;
    char ball;
    fopen_s(&in, argv[1], "r");
    fopen_s(&out, argv[2], "w");
    fscanf(in, "%d %d %d %s", &h, &p, &k, cell + 1);
    while (turn < k && !cell[h] && firstBall(h)) {
        turn++;
        fscanf(in, " %c %d", &ball, &at);
        push(firstBall(h), 0);
        if (cell[h]) break;
        if (cell[at] == ball && (cell[at - 1] == ball || cell[at + 1] == ball)) clear(at);
        else if (cell[at - 1] || cell[at] || cell[at + 1]) push(at, ball);
    }
    if (cell[h] || !firstBall(h)) {
        fprintf(out, "%d\n%d", cell[h] ? -1 : 0, turn);
    } else {
        fprintf(out, "1\n");
        for (int i = 1; i <= h; i++) fputc(cell[i] ? cell[i] : '.', out);
    }
    fclose(out);
    getch();
}
