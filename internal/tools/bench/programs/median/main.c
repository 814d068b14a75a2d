#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
    int count, numbers[100];
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        if (scanf("%d", &numbers[i]) != 1 || numbers[i] > 1000000) return 1;
    }
    qsort(numbers, count, sizeof *numbers, ascending);
    printf("%d\n", numbers[count / 2]);
}
