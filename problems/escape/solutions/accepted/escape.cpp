// Correct. Keeps the picture in one string, and the player as an offset in it.
#include <iostream>
#include <string>

int main() {
    int n;
    std::cin >> n;
    std::string picture;
    for (int i = 0; i < n + 2; i++) {
        std::string line;
        std::getline(std::cin >> std::ws, line);
        picture += line + '\n';
    }

    const int line_length = n + 3;
    int player = static_cast<int>(picture.find('A'));
    char under_player = ' ';
    bool stuck = false;
    for (char key; std::cin >> key;) {
        const int step = key == 'w'   ? -line_length
                         : key == 's' ? line_length
                         : key == 'a' ? -1
                                      : 1;
        int target = player + step;
        if (picture[target] == '*') target -= n * step;

        if (stuck) {
            stuck = false;
        } else if (picture[target] == '$') {
            std::cout << "Game Over!\n";
            return 0;
        } else if (picture[target] != '#') {
            picture[player] = under_player;
            under_player = picture[target];
            picture[target] = 'A';
            player = target;
            stuck = under_player == '@';
        }
        std::cout << picture;
    }
}
