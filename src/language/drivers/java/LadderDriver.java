package ladderdriver;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/** Answers calls to a Java method until the harness hangs up: {@code CLASS METHOD ARITY}. */
public final class LadderDriver {
    private static final String DESCRIPTORS = "/proc/self/fd/";

    public static void main(String[] args) throws Exception {
        try {
            serve(find(Class.forName(args[0]), args[1], Integer.parseInt(args[2])));
        } catch (InvocationTargetException | ExceptionInInitializerError failure) {
            report(failure.getCause());
            System.exit(1);
        } catch (NoSuchMethodException missing) {
            System.err.println("LadderSolution.java: " + args[0] + " needs a constructor with no parameters");
            System.exit(1);
        }
        // Threads that the solution left running must not keep the process alive.
        System.exit(0);
    }

    private static Method find(Class<?> owner, String name, int arity) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean matches = method.getName().equals(name) && method.getParameterCount() == arity;
            if (matches && !method.isSynthetic() && (found == null || rank(method) > rank(found))) {
                found = method;
            }
        }
        found.setAccessible(true);
        return found;
    }

    /** Of several overloads, the entry is public, and helpers are those that take sets. */
    private static int rank(Method method) {
        int rank = Modifier.isPublic(method.getModifiers()) ? method.getParameterCount() + 1 : 0;
        for (Class<?> type : method.getParameterTypes()) {
            rank -= Set.class.isAssignableFrom(type) ? 1 : 0;
        }
        return rank;
    }

    private static void serve(Method method) throws Exception {
        Constructor<?> constructor = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            constructor = simplestConstructor(method.getDeclaringClass());
        }
        InputStream go = new FileInputStream(DESCRIPTORS + 5);
        OutputStream replies = new FileOutputStream(DESCRIPTORS + 4, true);
        OutputStream done = new FileOutputStream(DESCRIPTORS + 6, true);
        while (go.read() >= 0) {
            String calls;
            try (InputStream file = new FileInputStream(DESCRIPTORS + 3)) {
                calls = new String(file.readAllBytes(), StandardCharsets.UTF_8);
            }
            String[] lines = calls.split("\n");
            for (String call : lines) {
                String reply = answer(method, constructor, call, lines.length == 1);
                replies.write(reply.getBytes(StandardCharsets.UTF_8));
            }
            System.out.flush();
            done.write('.');
        }
    }

    private static Constructor<?> simplestConstructor(Class<?> owner) throws NoSuchMethodException {
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Class<?>[] parameters = isInner ? new Class<?>[] {owner.getEnclosingClass()} : new Class<?>[0];
        Constructor<?> constructor = owner.getDeclaredConstructor(parameters);
        constructor.setAccessible(true);
        return constructor;
    }

    private static Object construct(Constructor<?> constructor) throws Exception {
        if (constructor.getParameterCount() == 0) {
            return constructor.newInstance();
        }
        return constructor.newInstance(construct(simplestConstructor(constructor.getParameterTypes()[0])));
    }

    /** How long this thread has waited for a core, where the kernel counts that. */
    private static long nanosecondsWaited() {
        try (InputStream file = new FileInputStream("/proc/thread-self/schedstat")) {
            return Long.parseLong(new String(file.readAllBytes(), StandardCharsets.UTF_8).split(" ")[1]);
        } catch (IOException uncounted) {
            return 0;
        }
    }

    private static String answer(Method method, Constructor<?> constructor, String call, boolean isAlone)
            throws Exception {
        int space = call.indexOf(' ');
        Type[] types = method.getGenericParameterTypes();
        Object[][] copies = new Object[Integer.parseInt(call.substring(0, space))][];
        for (int at = 0; at < copies.length; at++) {
            copies[at] = new Json(call, space + 1).arguments(types);
        }
        Object[] answers = new Object[copies.length];
        long outer = System.nanoTime();
        long waited = isAlone ? nanosecondsWaited() : 0;
        long started = System.nanoTime();
        for (int at = 0; at < copies.length; at++) {
            answers[at] = method.invoke(constructor == null ? null : construct(constructor), copies[at]);
        }
        long elapsed = System.nanoTime() - started;
        long wait = isAlone ? nanosecondsWaited() - waited : 0;
        elapsed = Math.max(0, Math.min(elapsed, System.nanoTime() - outer - wait));
        StringBuilder reply = new StringBuilder().append(elapsed).append(' ');
        Json.write(answers[0], reply);
        return reply.append('\n').toString();
    }

    /** Prints the stack trace down to the last frame of the solution's own. */
    private static void report(Throwable failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        int kept = Math.min(frames.length, 20);
        while (kept > 1 && !"LadderSolution.java".equals(frames[kept - 1].getFileName())) {
            kept--;
        }
        failure.setStackTrace(Arrays.copyOf(frames, kept));
        failure.printStackTrace();
    }
}
