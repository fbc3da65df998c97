// Dijkstra: always settle the nearest unsettled vertex, since no later path to it can be shorter.
//
// Time O(N + M·log M), space O(N + M).

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

class Main {
    private record Edge(int to, int weight) {}

    private record Entry(int vertex, long distance) {}

    public static void main(String[] args) throws IOException {
        var tokens = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int vertices = read(tokens);
        List<List<Edge>> neighbours = new ArrayList<>();
        for (int vertex = 0; vertex <= vertices; vertex++) {
            neighbours.add(new ArrayList<>());
        }
        for (int edges = read(tokens); edges > 0; edges--) {
            int from = read(tokens);
            int to = read(tokens);
            int weight = read(tokens);
            neighbours.get(from).add(new Edge(to, weight));
            neighbours.get(to).add(new Edge(from, weight));
        }
        System.out.println(shortestPath(neighbours, 1, vertices));
    }

    private static long shortestPath(List<List<Edge>> neighbours, int source, int target) {
        var nearest = new PriorityQueue<>(Comparator.comparingLong(Entry::distance));
        var settled = new boolean[neighbours.size()];
        nearest.add(new Entry(source, 0));
        while (!nearest.isEmpty()) {
            Entry entry = nearest.remove();
            if (entry.vertex() == target) {
                return entry.distance();
            }
            if (settled[entry.vertex()]) {
                continue;
            }
            settled[entry.vertex()] = true;
            for (Edge edge : neighbours.get(entry.vertex())) {
                if (!settled[edge.to()]) {
                    nearest.add(new Entry(edge.to(), entry.distance() + edge.weight()));
                }
            }
        }
        return -1;
    }

    private static int read(StreamTokenizer tokens) throws IOException {
        tokens.nextToken();
        return (int) tokens.nval;
    }
}
