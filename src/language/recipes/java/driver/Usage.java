package ladderdriver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The three ways to use a solution: a function once, a class through many calls, and a codec. */
final class Usage {
    /** A call whose arguments have been read. Running it is on the clock, and gives what its reply holds. */
    interface Prepared {
        Object run() throws ReflectiveOperationException;
    }

    private final Map<?, ?> call;
    private final Nodes nodes;
    /** The function alone, or the class's methods. */
    private final List<Method> methods = new ArrayList<>();

    private final List<?> described;
    private final Constructor<?> constructor;

    /** {@code names} are the methods' names, as the solution spells them. */
    Usage(Map<?, ?> call, Nodes nodes, Class<?> owner, List<String> names) throws NoSuchMethodException {
        this.call = call;
        this.nodes = nodes;
        boolean isOnce = call.get("usage").equals("once");
        described = isOnce ? List.of(call.get("entry")) : (List<?>) call.get("methods");
        for (int at = 0; at < names.size(); at++) {
            String name = names.get(at);
            Method[] named = Arrays.stream(owner.getDeclaredMethods())
                    .filter(method -> method.getName().equals(name))
                    .toArray(Method[]::new);
            methods.add(likeliest(named, arity(described.get(at))));
        }
        int arity = isOnce ? 0 : arity(call.get("entry"));
        boolean needsNone = isOnce && Modifier.isStatic(methods.get(0).getModifiers());
        constructor = needsNone ? null : constructorOf(owner, arity);
    }

    private static int arity(Object function) {
        return ((List<?>) ((Map<?, ?>) function).get("params")).size();
    }

    private static <T extends Executable> T likeliest(T[] overloads, int arity) throws NoSuchMethodException {
        T found = null;
        for (T overload : overloads) {
            boolean matches = overload.getParameterCount() == arity && !overload.isSynthetic();
            if (matches && (found == null || rank(overload) > rank(found))) found = overload;
        }
        if (found == null) throw new NoSuchMethodException((arity == 0 ? "no" : arity) + " parameters");
        found.setAccessible(true);
        return found;
    }

    /** Of several overloads, the entry is public, and helpers are those that take sets. */
    private static int rank(Executable overload) {
        int rank = Modifier.isPublic(overload.getModifiers()) ? overload.getParameterCount() + 1 : 0;
        for (Class<?> type : overload.getParameterTypes()) {
            rank -= Set.class.isAssignableFrom(type) ? 1 : 0;
        }
        return rank;
    }

    /** The constructor of an inner class first takes an object of the class around it. */
    private static int hiddenParameters(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers()) ? 1 : 0;
    }

    private static Constructor<?> constructorOf(Class<?> type, int arity) throws NoSuchMethodException {
        return likeliest(type.getDeclaredConstructors(), arity + hiddenParameters(type));
    }

    private static Object construct(Constructor<?> constructor, Object... arguments)
            throws ReflectiveOperationException {
        Class<?> type = constructor.getDeclaringClass();
        if (constructor.getParameterCount() == arguments.length) return constructor.newInstance(arguments);
        List<Object> all = new ArrayList<>(Arrays.asList(arguments));
        all.add(0, construct(constructorOf(type.getEnclosingClass(), 0)));
        return constructor.newInstance(all.toArray());
    }

    Prepared prepare(Json json) throws ReflectiveOperationException {
        json.skip('[');
        if (call.get("usage").equals("calls")) return calls(json);
        Object[] arguments = json.arguments(methods.get(0).getGenericParameterTypes());
        if (call.get("usage").equals("round trip")) return () -> roundTrip(arguments);
        Method method = methods.get(0);
        Integer sentBack = (Integer) call.get("sentBack");
        int depth = resultDepth(0);
        return () -> {
            Object owner = constructor == null ? null : construct(constructor);
            Object result = produced(method.invoke(owner, arguments), depth);
            return sentBack == null ? result : new Object[] {result, arguments[sentBack]};
        };
    }

    private Object roundTrip(Object[] arguments) throws ReflectiveOperationException {
        Object object = construct(constructor);
        Object encoded = methods.get(0).invoke(object, arguments);
        return new Object[] {encoded, produced(methods.get(1).invoke(object, encoded), resultDepth(1))};
    }

    private int resultDepth(int method) {
        return (Integer) ((Map<?, ?>) described.get(method)).get("resultDepth");
    }

    /** A list of the solution's own class may compute its items only when asked, so it is asked on the clock. */
    private static Object produced(Object value, int depth) {
        if (depth == 0 || !(value instanceof Collection)) return value;
        if (depth == 1 && value.getClass().getClassLoader() == null) return value;
        Object[] items = ((Collection<?>) value).toArray();
        for (int at = 0; depth > 1 && at < items.length; at++) {
            items[at] = produced(items[at], depth - 1);
        }
        return items;
    }

    private Prepared calls(Json json) throws ReflectiveOperationException {
        var types = constructor.getGenericParameterTypes();
        Object[] first = json.arguments(Arrays.copyOfRange(types, types.length - arity(call.get("entry")), types.length));
        List<Integer> order = new ArrayList<>();
        List<Object[]> arguments = new ArrayList<>();
        json.skip(',');
        json.skip('[');
        while (json.skip('[')) {
            int method = (Integer) json.read(int.class);
            order.add(method);
            arguments.add(json.arguments(methods.get(method).getGenericParameterTypes()));
            json.skip(']');
            json.skip(',');
        }
        boolean[] mayChange = new boolean[methods.size()];
        for (int at = 0; at < mayChange.length; at++) {
            mayChange[at] = (Boolean) ((Map<?, ?>) described.get(at)).get("resultMayChange");
        }
        return () -> {
            Object object = construct(constructor, first);
            Object[] reply = new Object[2 * order.size()];
            for (int at = 0; at < order.size(); at++) {
                Integer method = order.get(at);
                Object result = methods.get(method).invoke(object, arguments.get(at));
                reply[2 * at] = method;
                reply[2 * at + 1] = mayChange[method] ? new Json.Written(result, nodes) : result;
            }
            return reply;
        };
    }
}
