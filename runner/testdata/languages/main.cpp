#include <fstream>
#include <iostream>
#include <string>

const size_t mib = 1 << 20;
std::string kept[1000];

int deep(int n) {
    volatile int below = n ? deep(n - 1) + 1 : 0;
    return below;
}

int main(int argc, char **argv) {
    std::string word;
    int n;
    if (argc > 2) std::ifstream(argv[1]) >> word >> n;
    else std::cin >> word >> n;
    if (word == "deep") n = deep(n);
    if (word == "block") kept[0] = std::string(n * mib, 'x');
    if (word == "crash") throw 1;
    for (int i = 0; i < n && word == "hoard"; i++) kept[i] = std::string(mib, 'x');
    for (int i = 0; i < n && word == "litter"; i++) kept[i % 64] = std::string(mib, 'x');
    if (argc > 2) std::ofstream(argv[2]) << n << '\n';
    else std::cout << n << '\n';
}
