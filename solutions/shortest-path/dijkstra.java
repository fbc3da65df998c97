// Dijkstra: always settle the nearest unsettled vertex, since no later path to it can be shorter.
//
// Time O(N + M·log M), space O(N + M).

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import ladder.Trace;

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
        var best = new long[neighbours.size()];
        Arrays.fill(best, Long.MAX_VALUE);
        Trace.start(source);
        best[source] = 0;
        nearest.add(new Entry(source, 0));
        while (!nearest.isEmpty()) {
            Entry entry = nearest.remove();
            if (entry.distance() > best[entry.vertex()]) {
                continue; // A shorter path to it was queued later, and has been taken already.
            }
            Trace.expand(entry.vertex());
            if (entry.vertex() == target) {
                Trace.found(target, target);
                return entry.distance();
            }
            for (Edge edge : neighbours.get(entry.vertex())) {
                Trace.candidate();
                long distance = entry.distance() + edge.weight();
                if (distance < best[edge.to()]) {
                    Trace.relax(edge.to(), entry.vertex());
                    best[edge.to()] = distance;
                    nearest.add(new Entry(edge.to(), distance));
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
