package ladder;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** The trace calls. They record nothing outside {@code ladder explain}. */
public final class Trace {
    private static final OutputStream EVENTS = System.getenv("LADDER_TRACE") == null ? null : open();
    private static long candidates;
    private static int line;

    private Trace() {}

    /** The next call stands on this line. It is static, so nothing need be given to call it on. */
    public static synchronized Trace at(int sourceLine) {
        line = sourceLine;
        return null;
    }

    public static void start(Object node) {
        if (EVENTS != null) record('s', node);
    }

    public static void expand(Object node) {
        if (EVENTS != null) record('e', node);
    }

    public static void candidate() {
        if (EVENTS != null) count();
    }

    private static synchronized void count() {
        candidates++;
    }

    public static void discover(Object node, Object from) {
        if (EVENTS != null) record('d', node, from);
    }

    public static void estimate(Object node, Object left) {
        if (EVENTS != null) record('h', node, left);
    }

    public static void relax(Object node, Object from) {
        if (EVENTS != null) record('r', node, from);
    }

    public static void found(Object from, Object node) {
        if (EVENTS != null) record('f', from, node);
    }

    private static OutputStream open() {
        // Reports the candidates that were tested after the last event.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> record('c')));
        try {
            return new FileOutputStream("/proc/self/fd/4", true);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static synchronized void record(char kind, Object... nodes) {
        StringBuilder event = new StringBuilder("!" + kind + " " + candidates + " " + line);
        line = 0;
        for (Object node : nodes) {
            event.append('\t').append(label(node).replace('\t', ' ').replace('\n', ' '));
        }
        try {
            EVENTS.write(event.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** An array or a list is written as (1, 2), as in the other languages. */
    private static String label(Object node) {
        if (node instanceof char[]) {
            return new String((char[]) node);
        }
        Object array = node instanceof java.util.List ? ((java.util.List<?>) node).toArray() : node;
        if (array == null || !array.getClass().isArray()) {
            return String.valueOf(node);
        }
        StringJoiner parts = new StringJoiner(", ", "(", ")");
        for (int at = 0; at < Array.getLength(array); at++) {
            parts.add(label(Array.get(array, at)));
        }
        return parts.toString();
    }
}
