#include <stdio.h>
#include <string.h>

char t[1003];

void push(int at, char ball) {
    memmove(t + at + 1, t + at, strcspn(t + at, "."));
    t[at] = ball;
}

void shoot(char ball, int at) {
    if (t[at] == ball && (t[at - 1] == ball || t[at + 1] == ball)) {
        while (t[at - 1] == ball) at--;
        while (t[at] == ball) t[at++] = '.';
    } else if (strncmp(t + at - 1, "...", 3) != 0) {
        push(at, ball);
    }
}

int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    int h, p, k, at;
    char ball;
    fscanf(in, "%d %d %d %s", &h, &p, &k, t + 1);
    t[0] = '.';
    memset(t + p + 1, '.', h - p + 1);
    for (int turn = 1; turn <= k; turn++) {
        fscanf(in, " %c %d", &ball, &at);
        push(strspn(t, "."), '.');
        if (t[h] == '.') shoot(ball, at);
        if (t[h] != '.' || !t[strspn(t, ".")]) {
            fprintf(out, "%d\n%d\n", t[h] == '.' ? 0 : -1, turn);
            return 0;
        }
    }
    fprintf(out, "1\n%.*s\n", h, t + 1);
    return 0;
}
