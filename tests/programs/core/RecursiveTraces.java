/** Stack traces have every frame of a recursion that is inlined into itself. */
public class RecursiveTraces {
    static int capture() {
        int count = 0;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            count += frame.getMethodName().equals("descend") ? 1 : 0;
        }
        return count;
    }

    static int descend(int n) {
        return n == 0 ? capture() : descend(n - 1);
    }

    record Tree(Tree left, Tree right) {
        static int visits;

        static Tree of(int depth, boolean isBroken) {
            return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1, false), isBroken && depth == 1 ? null : of(depth - 1, isBroken));
        }

        /** Its base case can throw. */
        static int leaves(Tree tree) {
            return tree.left == null ? 1 : leaves(tree.left) + leaves(tree.right);
        }

        /** What comes before its base case must happen once. */
        void visit() {
            visits++;
            if (left != null) {
                left.visit();
                right.visit();
            }
        }
    }

    public static void main(String[] args) {
        for (int depth = args.length; depth < 9; depth++) {
            Tree.of(depth, false).visit();
            System.out.println(Tree.leaves(Tree.of(depth, false)) + " " + Tree.visits);
            try {
                Tree.leaves(Tree.of(depth, true));
            } catch (NullPointerException failure) {
                StringBuilder lines = new StringBuilder(failure.getMessage());
                for (StackTraceElement frame : failure.getStackTrace()) {
                    lines.append(frame.getMethodName().equals("leaves") ? " " + frame.getLineNumber() : "");
                }
                System.out.println(lines);
            }
        }
        for (int n = args.length; n < 12; n++) {
            System.out.println(descend(n));
        }
    }
}
