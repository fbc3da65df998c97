// Wrong: every weight fits in 32 bits, but the sum of three need not.

#include <functional>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

using namespace std;

using Distance = int;
using Graph = vector<vector<pair<int, int>>>;

Distance shortestPath(const Graph& neighbours, int source, int target) {
    using Entry = pair<Distance, int>;
    priority_queue<Entry, vector<Entry>, greater<>> nearest;
    vector<bool> settled(neighbours.size());
    nearest.emplace(0, source);
    while (!nearest.empty()) {
        const auto [distance, vertex] = nearest.top();
        nearest.pop();
        if (vertex == target) {
            return distance;
        }
        if (settled[vertex]) {
            continue;
        }
        settled[vertex] = true;
        for (const auto& [next, weight] : neighbours[vertex]) {
            if (!settled[next]) {
                nearest.emplace(distance + weight, next);
            }
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int vertices, edges;
    cin >> vertices >> edges;
    Graph neighbours(vertices + 1);
    while (edges-- > 0) {
        int from, to, weight;
        cin >> from >> to >> weight;
        neighbours[from].emplace_back(to, weight);
        neighbours[to].emplace_back(from, weight);
    }
    cout << shortestPath(neighbours, 1, vertices) << '\n';
}
