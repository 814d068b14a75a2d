/* The functions and variables of "Escape From the Hell", for C and C++. */
#ifndef UTILITY_H
#define UTILITY_H

#include <stdlib.h>

/* In all three, map_size is n: the cave's width, without the frame. */

/* Reads the line break after n, then the map, from standard input. */
void readMap(const size_t map_size);

/* Prints the map in its frame, with the player on it. */
void printMap(const size_t map_size);

/*
 * Reads one letter from standard input, even when stuck, and plays that move.
 * *is_alive becomes 0 in fire. *is_stop is 1 while the next move will be lost.
 */
void move(size_t map_size, int *is_alive, int *is_stop);

/* Lets several files of one program include the definitions below. */
#if defined(_WIN32) || defined(__CYGWIN__)
#define UTILITY_SHARED __declspec(selectany)
#else
#define UTILITY_SHARED __attribute__((weak))
#endif

/* Room for the largest map, its frame and a '\0' after each row. */
UTILITY_SHARED char map[15][15] = {{0}};

/* Where the player stands. */
UTILITY_SHARED int human_x = 0;
UTILITY_SHARED int human_y = 0;

#undef UTILITY_SHARED

#endif
