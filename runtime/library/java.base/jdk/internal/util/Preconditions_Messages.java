package jdk.internal.util;

import java.util.List;

/** Every range check reaches these messages, and the original builds them with all of {@code Formatter}. */
final class Preconditions_Messages {
    private static String outOfBoundsMessage(String check, List<? extends Number> arguments) {
        int count = check == null || arguments == null ? 0 : arguments.size();
        String range;
        if (count == 2 && check.equals("checkIndex")) {
            range = "Index " + arguments.get(0);
        } else if (count == 3 && check.equals("checkFromToIndex")) {
            range = "Range [" + arguments.get(0) + ", " + arguments.get(1) + ")";
        } else if (count == 3 && check.equals("checkFromIndexSize")) {
            range = "Range [" + arguments.get(0) + ", " + arguments.get(0) + " + " + arguments.get(1) + ")";
        } else if (check == null && arguments == null) {
            return "Range check failed";
        } else {
            return "Range check failed:" + (check == null ? "" : " " + check) + (arguments == null ? "" : " " + arguments);
        }
        return range + " out of bounds for length " + arguments.get(count - 1);
    }
}
