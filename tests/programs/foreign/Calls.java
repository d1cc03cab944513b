import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;

public class Calls {
    static final Linker LINKER = Linker.nativeLinker();

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            downcalls(arena);
            upcalls(arena);
        }
        closing();
    }

    static MethodHandle libc(String name, FunctionDescriptor type, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), type, options);
    }

    static MemorySegment stub(String name, FunctionDescriptor type, Arena arena) throws ReflectiveOperationException {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(Calls.class, name, type.toMethodType()), type, arena);
    }

    static void downcalls(Arena arena) throws Throwable {
        FunctionDescriptor length = FunctionDescriptor.of(JAVA_LONG, ADDRESS);
        System.out.println((long) libc("strlen", length).invokeExact(arena.allocateFrom("seven ü")));
        MethodHandle critical = libc("strlen", length, Linker.Option.critical(true));
        System.out.println((long) critical.invokeExact(MemorySegment.ofArray(new byte[] {1, 2, 3, 0}).asSlice(1)));
        System.out.println(libc("ldexpf", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT, JAVA_INT)).invoke(1.5f, 3));
        System.out.println(LINKER.defaultLookup().find("no such function").isPresent());
        System.out.println(SymbolLookup.libraryLookup("libm.so.6", arena).find("cos").isPresent());

        MemoryLayout pair = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG);
        var division = (MemorySegment) libc("ldiv", FunctionDescriptor.of(pair, JAVA_LONG, JAVA_LONG)).invoke(arena, 47L, 10L);
        System.out.println(Arrays.toString(division.toArray(JAVA_LONG)));

        MemorySegment text = arena.allocate(100);
        FunctionDescriptor format = FunctionDescriptor.of(
                JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE, ADDRESS, JAVA_LONG, JAVA_INT, JAVA_INT);
        libc("snprintf", format, Linker.Option.firstVariadicArg(3))
                .invoke(text, 100L, arena.allocateFrom("%d %.2f %s %ld %d %d"), -1, 2.5, arena.allocateFrom("x"), 1L << 40, 5, 6);
        System.out.println(text.getString(0));

        MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
        MethodHandle close = libc("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));
        System.out.println((int) close.invokeExact(state, -1) + " " + state.get(JAVA_INT, 0));
    }

    static int compare(MemorySegment first, MemorySegment second) {
        return Integer.compare(first.get(JAVA_INT, 0), second.get(JAVA_INT, 0));
    }

    static MemorySegment onThread(MemorySegment argument) {
        System.out.println("on a thread of C's, a daemon: " + Thread.currentThread().isDaemon());
        return argument;
    }

    static MemorySegment echo(long a, long b, long c, long d, byte e, float f, MemorySegment struct, long g, int h) {
        System.out.println(List.of(a, b, c, d, e, f, g, h));
        return struct;
    }

    static void upcalls(Arena arena) throws Throwable {
        MemorySegment numbers = arena.allocateFrom(JAVA_INT, 5, -3, 9, 0, 2);
        MemoryLayout pointer = ADDRESS.withTargetLayout(JAVA_INT);
        libc("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
                .invoke(numbers, 5L, 4L, stub("compare", FunctionDescriptor.of(JAVA_INT, pointer, pointer), arena));
        System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));

        MemorySegment thread = arena.allocate(JAVA_LONG);
        MemorySegment body = stub("onThread", FunctionDescriptor.of(ADDRESS, ADDRESS), arena);
        libc("pthread_create", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS))
                .invoke(thread, MemorySegment.NULL, body, MemorySegment.NULL);
        libc("pthread_join", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG)).invoke(thread.get(JAVA_LONG, 0), 0L);

        // One structure for each way in which one is passed and returned.
        for (MemoryLayout struct : List.of(
                MemoryLayout.structLayout(JAVA_FLOAT, JAVA_FLOAT),
                MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_LONG),
                MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_DOUBLE),
                MemoryLayout.structLayout(Collections.nCopies(5, JAVA_INT).toArray(MemoryLayout[]::new)))) {
            FunctionDescriptor type = FunctionDescriptor.of(
                    struct, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_BYTE, JAVA_FLOAT, struct, JAVA_LONG, JAVA_INT);
            MemorySegment value = arena.allocate(struct);
            for (int index = 0; index < value.byteSize(); index++) {
                value.set(JAVA_BYTE, index, (byte) (index + 1));
            }
            var result = (MemorySegment) LINKER.downcallHandle(stub("echo", type, arena), type)
                    .invoke(arena, 1L, 2L, 3L, 4L, (byte) -5, 6.5f, value, 7L, -8);
            System.out.println(result.mismatch(value));
        }
    }

    /** A reader that races with the closing of a shared arena gets an exception, and never freed memory. */
    static void closing() throws InterruptedException {
        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocate(64 << 20);
        CountDownLatch isReading = new CountDownLatch(1);
        Thread reader = Thread.ofPlatform().start(() -> {
            try {
                isReading.countDown();
                for (long sum = 0, offset = 0; sum == 0; offset = (offset + 4096) % segment.byteSize()) {
                    sum += segment.get(JAVA_LONG, offset);
                }
            } catch (IllegalStateException closed) {
                System.out.println(closed.getMessage());
            }
        });
        isReading.await();
        Thread.sleep(20);
        arena.close();
        reader.join();
    }
}
