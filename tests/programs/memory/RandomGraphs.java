// vm: -Xmx64m
import java.lang.ref.WeakReference;
import java.util.*;

/** Mutates seeded random object graphs, and holds each against a model made of numbers, which no collector touches. */
public class RandomGraphs {
    static final int ROOTS = 64, STEPS = 30_000, NONE = -1;

    static final class Node {
        final int id;
        final byte[] payload;
        Node left, right;
        Node[] others;

        Node(int id, int size, int width) {
            this.id = id;
            payload = new byte[size];
            Arrays.fill(payload, (byte) id);
            others = new Node[width];
        }

        Node edge(int index) { return index == 0 ? left : index == 1 ? right : others[index - 2]; }

        void setEdge(int index, Node target) {
            if (index == 0) left = target;
            else if (index == 1) right = target;
            else others[index - 2] = target;
        }
    }

    final Random random;
    final Node[] roots = new Node[ROOTS];
    final int[] rootIds = new int[ROOTS], sizes = new int[STEPS], hashes = new int[STEPS];
    final int[][] edges = new int[STEPS][];
    final List<WeakReference<Node>> watched = new ArrayList<>();

    RandomGraphs(long seed) {
        random = new Random(seed);
        Arrays.fill(rootIds, NONE);
    }

    static int idOf(Node node) { return node == null ? NONE : node.id; }

    static void require(boolean condition, String fault) {
        if (!condition) throw new AssertionError(fault);
    }

    /** Mostly small, sometimes past the sizes at which the collector changes its ways. */
    int skewed(int small, int large) { return random.nextInt(random.nextInt(60) == 0 ? large : small); }

    Node create() {
        Node node = new Node(watched.size(), skewed(40, 40_000), skewed(4, 3000));
        sizes[node.id] = node.payload.length;
        Arrays.fill(edges[node.id] = new int[2 + node.others.length], NONE);
        hashes[node.id] = random.nextBoolean() ? System.identityHashCode(node) : 0;
        watched.add(new WeakReference<>(node));
        return node;
    }

    Node wander() {
        Node node = roots[random.nextInt(ROOTS)];
        for (int steps = random.nextInt(12); node != null && steps > 0; steps--) {
            Node next = node.edge(random.nextInt(edges[node.id].length));
            node = next == null ? node : next;
        }
        return node;
    }

    void step() {
        Node from = wander(), to = random.nextInt(4) == 0 ? wander() : create();
        int action = random.nextInt(100);
        if (from == null || action == 0) {
            int root = random.nextInt(ROOTS);
            rootIds[root] = idOf(roots[root] = to);
        } else if (action < 10 && (to = wander()) != null) {
            int count = random.nextInt(Math.min(from.others.length, to.others.length) + 1), place = to.others.length - count;
            System.arraycopy(from.others, 0, to.others, place, count);
            System.arraycopy(edges[from.id], 2, edges[to.id], 2 + place, count);
        } else if (action < 14) {
            from.others = from.others.clone();
        } else {
            int index = random.nextInt(edges[from.id].length);
            from.setEdge(index, to);
            edges[from.id][index] = idOf(to);
        }
    }

    int compare() {
        Node[] seen = new Node[watched.size()];
        Deque<Node> pending = new ArrayDeque<>();
        for (int root = 0; root < ROOTS; root++) reach(roots[root], rootIds[root], seen, pending);
        int count = 0;
        for (Node node; (node = pending.poll()) != null; count++) {
            require(node.payload.length == sizes[node.id], "an array has another length");
            for (byte value : node.payload) require(value == (byte) node.id, "an array has been overwritten");
            require(hashes[node.id] == 0 || hashes[node.id] == System.identityHashCode(node), "a hash has changed");
            require(watched.get(node.id).refersTo(node), "a weak reference has lost a live object");
            for (int index = 0; index < edges[node.id].length; index++) {
                reach(node.edge(index), edges[node.id][index], seen, pending);
            }
        }
        return count;
    }

    static void reach(Node node, int id, Node[] seen, Deque<Node> pending) {
        require(idOf(node) == id, "a reference leads to another object");
        if (node != null && seen[id] == null) pending.add(seen[id] = node);
        require(node == null || seen[id] == node, "an object exists twice");
    }

    public static void main(String[] args) {
        for (long seed = 1; seed <= 3; seed++) {
            RandomGraphs graph = new RandomGraphs(seed);
            for (int step = 1; step <= STEPS; step++) {
                graph.step();
                if (step % 3000 == 0) graph.compare();
                if (step % 11_000 == 0) System.gc();
            }
            int live = graph.compare();
            System.gc();
            long kept = graph.watched.stream().filter(reference -> !reference.refersTo(null)).count();
            // A stale word on the stack may keep a few dead objects.
            boolean isPrompt = kept - live < (graph.watched.size() - live) / 4;
            System.out.println("seed " + seed + ": " + graph.compare() + " alive, the dead are collected: " + isPrompt);
        }
    }
}
