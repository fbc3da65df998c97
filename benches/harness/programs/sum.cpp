#include <bits/stdc++.h>

int main() {
    long long count, sum = 0;
    std::cin >> count;
    for (long long number; count-- > 0 && std::cin >> number;) sum += number;
    std::cout << sum << '\n';
}
