// Correct. Only the three functions, on C++ streams; map holds no frame.
#include <iostream>
#include <string>

#include "utility.h"

void readMap(const size_t map_size) {
    std::string line;
    std::getline(std::cin >> std::ws, line);
    for (size_t y = 0; y < map_size; y++) {
        std::getline(std::cin, line);
        const size_t player = line.find('A');
        if (player != std::string::npos) {
            human_x = static_cast<int>(player) - 1;
            human_y = static_cast<int>(y);
            line[player] = ' ';
        }
        line.copy(map[y], map_size, 1);
    }
    std::getline(std::cin, line);
}

void printMap(const size_t map_size) {
    const std::string frame = std::string(map_size + 2, '*') + '\n';
    std::string picture = frame;
    for (int y = 0; y < static_cast<int>(map_size); y++) {
        std::string row = map[y];
        if (y == human_y) row[human_x] = 'A';
        picture += '*' + row + "*\n";
    }
    std::cout << picture << frame;
}

void move(size_t map_size, int *is_alive, int *is_stop) {
    char key;
    std::cin >> key;
    if (*is_stop) {
        *is_stop = 0;
        return;
    }
    const int n = static_cast<int>(map_size);
    int x = human_x;
    int y = human_y;
    switch (key) {
        case 'w': y = (y + n - 1) % n; break;
        case 'a': x = (x + n - 1) % n; break;
        case 's': y = (y + 1) % n; break;
        case 'd': x = (x + 1) % n; break;
    }
    switch (map[y][x]) {
        case '#': return;
        case '@': *is_stop = 1; break;
        case '$': *is_alive = 0; break;
    }
    human_x = x;
    human_y = y;
}
