#include <iostream>
#include <vector>
#include <algorithm>

int main() {
    int count;
    std::cin >> count;
    std::vector<int> numbers(count);
    for (int &number : numbers) {
        if (!(std::cin >> number) || number > 1000000) return 1;
    }
    std::sort(numbers.begin(), numbers.end());
    std::cout << numbers[count / 2] << '\n';
}
