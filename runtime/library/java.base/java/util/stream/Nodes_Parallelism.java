package java.util.stream;

import java.util.function.IntFunction;

/** Only a parallel stream makes a tree of nodes, so the others need not carry the pool that flattens one. */
final class Nodes_Parallelism {
    public static <T> Node<T> flatten(Node<T> node, IntFunction<T[]> arrays) {
        return node instanceof Nodes.ConcNode ? original$flatten(node, arrays) : node;
    }

    public static Node.OfInt flattenInt(Node.OfInt node) {
        return node instanceof Nodes.ConcNode.OfInt ? original$flattenInt(node) : node;
    }

    public static Node.OfLong flattenLong(Node.OfLong node) {
        return node instanceof Nodes.ConcNode.OfLong ? original$flattenLong(node) : node;
    }

    public static Node.OfDouble flattenDouble(Node.OfDouble node) {
        return node instanceof Nodes.ConcNode.OfDouble ? original$flattenDouble(node) : node;
    }

    private static native <T> Node<T> original$flatten(Node<T> node, IntFunction<T[]> arrays);

    private static native Node.OfInt original$flattenInt(Node.OfInt node);

    private static native Node.OfLong original$flattenLong(Node.OfLong node);

    private static native Node.OfDouble original$flattenDouble(Node.OfDouble node);
}
