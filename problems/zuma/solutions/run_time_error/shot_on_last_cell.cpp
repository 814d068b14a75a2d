// Crashes: a shot on cell h looks at cell h + 1, which the string does not have.
#include <fstream>
#include <string>

namespace {

constexpr char empty = '.';

// Puts a ball (or a gap) on a cell; the next gap to the right makes the room.
void insert(std::string &track, std::size_t cell, char ball) {
    track.erase(track.find(empty, cell), 1);
    track.insert(cell, 1, ball);
}

void clear(std::string &track, std::size_t cell) {
    std::size_t left = track.find_last_not_of(track[cell], cell);
    std::size_t right = track.find_first_not_of(track[cell], cell);
    while (track[left] != empty && track[left] == track[right]) {
        const std::size_t next_left = track.find_last_not_of(track[left], left);
        const std::size_t next_right = track.find_first_not_of(track[right], right);
        if ((left - next_left) + (next_right - right) < 3) break;
        left = next_left;
        right = next_right;
    }
    const std::size_t width = right - left - 1;
    track.replace(left + 1, width, width, empty);
}

void shoot(std::string &track, char colour, std::size_t cell) {
    const char before = track.at(cell - 1), after = track.at(cell + 1);
    if (track[cell] == colour && (before == colour || after == colour)) {
        clear(track, cell);
    } else if (before != empty || track[cell] != empty || after != empty) {
        insert(track, cell, colour);
    }
}

std::string play(std::istream &in) {
    std::size_t length = 0, balls = 0, shots = 0;
    std::string track;
    in >> length >> balls >> shots >> track;
    // Cell 0 stays empty, which stops every search to the left.
    track = empty + track + std::string(length - balls, empty);

    for (std::size_t turn = 1; turn <= shots; turn++) {
        char colour = empty;
        std::size_t cell = 0;
        in >> colour >> cell;
        insert(track, track.find_first_not_of(empty), empty);
        if (track[length] == empty) shoot(track, colour, cell);
        if (track[length] != empty) return "-1\n" + std::to_string(turn);
        if (track.find_first_not_of(empty) == std::string::npos) return "0\n" + std::to_string(turn);
    }
    return "1\n" + track.substr(1, length);
}

}  // namespace

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    std::ifstream in(argv[1]);
    std::ofstream(argv[2]) << play(in) << '\n';
}
