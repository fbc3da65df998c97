// Dijkstra: always settle the nearest unsettled vertex, since no later path to it can be shorter.
//
// Time O(N + M·log M), space O(N + M).

#include <functional>
#include <iostream>
#include <ladder/trace.hpp>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

using namespace std;

using Distance = long long;
using Graph = vector<vector<pair<int, int>>>;

Distance shortestPath(const Graph& neighbours, int source, int target) {
    using Entry = pair<Distance, int>;
    priority_queue<Entry, vector<Entry>, greater<>> nearest;
    vector<Distance> best(neighbours.size(), numeric_limits<Distance>::max());
    trace.start(source);
    best[source] = 0;
    nearest.emplace(0, source);
    while (!nearest.empty()) {
        const auto [distance, vertex] = nearest.top();
        nearest.pop();
        if (distance > best[vertex]) {
            continue;  // A shorter path to it was queued later, and has been taken already.
        }
        trace.expand(vertex);
        if (vertex == target) {
            trace.found(vertex, vertex);
            return distance;
        }
        for (const auto& [next, weight] : neighbours[vertex]) {
            trace.candidate();
            if (distance + weight < best[next]) {
                trace.relax(next, vertex);
                best[next] = distance + weight;
                nearest.emplace(best[next], next);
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
