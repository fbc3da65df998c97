package ladderdriver;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Reads the harness's compact JSON into whatever types a method declares, and writes answers. */
final class Json {
    /** A result that was written at once, since a later call may change it. */
    static final class Written {
        final StringBuilder text = new StringBuilder();

        Written(Object value, Nodes nodes) throws ReflectiveOperationException {
            write(value, nodes, text);
        }
    }

    private final String text;
    private final Nodes nodes;
    private int at;

    Json(String text, int start, Nodes nodes) {
        this.text = text;
        this.at = start;
        this.nodes = nodes;
    }

    Object[] arguments(Type[] types) throws ReflectiveOperationException {
        Object[] values = new Object[types.length];
        for (int position = 0; position < types.length; position++) {
            values[position] = read(types[position]);
        }
        return values;
    }

    boolean skip(char mark) {
        boolean isNext = text.charAt(at) == mark;
        at += isNext ? 1 : 0;
        return isNext;
    }

    Object read(Type type) throws ReflectiveOperationException {
        skip(',');
        int start = at;
        Class<?> raw = raw(type);
        try {
            if (skip('{')) return object();
            if (text.startsWith("[[", at) && nodes != null && nodes.isNode(raw)) {
                return nodes.build((int[][]) read(int[][].class), raw);
            }
            Object value = skip('[') ? list(type, raw) : skip('"') ? string(raw) : scalar(raw);
            return raw.isPrimitive() ? value : raw.cast(value);
        } catch (IllegalArgumentException | ClassCastException mismatch) {
            String value = text.substring(start, Math.min(start + 30, text.length()));
            System.err.println("the method takes " + type.getTypeName() + ", which cannot hold " + value);
            System.exit(1);
            return null;
        }
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof GenericArrayType) return Array.newInstance(raw(itemType(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static Type itemType(Type list) {
        if (list instanceof ParameterizedType) return ((ParameterizedType) list).getActualTypeArguments()[0];
        if (list instanceof GenericArrayType) return ((GenericArrayType) list).getGenericComponentType();
        return raw(list).isArray() ? raw(list).getComponentType() : Object.class;
    }

    /** Only the description of the call has these. */
    private Object object() throws ReflectiveOperationException {
        Map<Object, Object> entries = new HashMap<>();
        while (!skip('}')) {
            Object key = read(String.class);
            skip(':');
            entries.put(key, read(Object.class));
        }
        return entries;
    }

    private Object list(Type type, Class<?> raw) throws ReflectiveOperationException {
        Type itemType = itemType(type);
        List<Object> items = new ArrayList<>();
        while (!skip(']')) items.add(read(itemType));
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int position = 0; position < items.size(); position++) {
                Array.set(array, position, items.get(position));
            }
            return array;
        }
        if (raw.isAssignableFrom(ArrayList.class)) return items;
        if (raw.isAssignableFrom(HashSet.class)) return new HashSet<>(items);
        if (raw.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>(items);
        if (raw.isAssignableFrom(TreeSet.class)) return new TreeSet<>(items);
        if (raw.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
        if (raw.isAssignableFrom(ArrayDeque.class)) return new ArrayDeque<>(items);
        throw new IllegalArgumentException();
    }

    private Object string(Class<?> raw) {
        StringBuilder value = new StringBuilder();
        while (!skip('"')) {
            // The harness writes every escape with four hex digits.
            if (skip('\\')) value.append((char) Integer.parseInt(text, at + 1, at += 5, 16));
            else value.append(text.charAt(at++));
        }
        if ((raw == char.class || raw == Character.class) && value.length() == 1) return value.charAt(0);
        if (raw.isPrimitive()) throw new IllegalArgumentException();
        return raw == char[].class ? value.toString().toCharArray() : value.toString();
    }

    private Object scalar(Class<?> raw) {
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) at++;
        String token = text.substring(start, at);
        if (raw == int.class || raw == Integer.class) return Integer.valueOf(token);
        if (raw == long.class || raw == Long.class) return Long.valueOf(token);
        if (raw == double.class || raw == Double.class) return Double.valueOf(token);
        if (raw == float.class || raw == Float.class) return Float.valueOf(token);
        if (token.equals("true") || token.equals("false")) return Boolean.valueOf(token);
        if (raw.isPrimitive()) throw new IllegalArgumentException();
        if (token.equals("null")) return null;
        if (!token.matches("-?\\d+")) return Double.valueOf(token);
        long number = Long.parseLong(token);
        return number == (int) number ? (Object) (int) number : (Object) number;
    }

    static void write(Object value, Nodes nodes, StringBuilder out) throws ReflectiveOperationException {
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int position = 0; position < Array.getLength(value); position++) {
                write(Array.get(value, position), nodes, position == 0 ? out : out.append(','));
            }
            out.append(']');
        } else if (value == null || value instanceof Boolean || isFinite(value)) {
            out.append(value);
        } else if (value instanceof Written) {
            out.append(((Written) value).text);
        } else if (nodes.isNode(value.getClass())) {
            nodes.write(value, out);
        } else {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                boolean isPlain = letter >= ' ' && letter != '"' && letter != '\\' && !Character.isSurrogate(letter);
                if (isPlain) out.append(letter);
                else out.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
            out.append('"');
        }
    }

    /** JSON has no NaN or infinity, so they go as words. */
    private static boolean isFinite(Object value) {
        return value instanceof Number && Double.isFinite(((Number) value).doubleValue());
    }
}
