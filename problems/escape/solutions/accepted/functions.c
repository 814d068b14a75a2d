/* Correct. Only the three functions: the judge adds utility.h and main. */
#include <stdio.h>

#include "utility.h"

void readMap(const size_t map_size) {
    for (size_t y = 0; y < map_size + 2; y++) {
        getchar(); /* the line break before this row */
        for (size_t x = 0; x < map_size + 2; x++) {
            map[y][x] = (char)getchar();
            if (map[y][x] == 'A') {
                human_x = (int)x;
                human_y = (int)y;
                map[y][x] = ' ';
            }
        }
    }
}

void printMap(const size_t map_size) {
    char under_player = map[human_y][human_x];
    map[human_y][human_x] = 'A';
    for (size_t y = 0; y < map_size + 2; y++) puts(map[y]);
    map[human_y][human_x] = under_player;
}

void move(size_t map_size, int *is_alive, int *is_stop) {
    int key = getchar();
    if (*is_stop) {
        *is_stop = 0;
        return;
    }
    int dx = (key == 'd') - (key == 'a');
    int dy = (key == 's') - (key == 'w');
    int x = human_x + dx;
    int y = human_y + dy;
    if (map[y][x] == '*') {
        x -= dx * (int)map_size;
        y -= dy * (int)map_size;
    }
    if (map[y][x] == '#') return;
    human_x = x;
    human_y = y;
    *is_stop = map[y][x] == '@';
    *is_alive = map[y][x] != '$';
}
