package cezve.runtime;

/** Whether {@code assert} statements run, which the options of each run decide. */
public final class Assertions {
    /** Each {@code -ea} or {@code -da} as a sign and then what it names. Null if there is none. */
    private static String[] options;

    private Assertions() {}

    static void readOptions() {
        int count = 0;
        while (Options.assertion(count) != null) {
            count++;
        }
        if (count > 0) {
            options = new String[count];
            while (count-- > 0) {
                options[count] = CStrings.decode(Options.assertion(count));
            }
        }
    }

    public static String[] options() {
        return options == null ? new String[0] : options;
    }

    public static boolean areDisabled(Class<?> type) {
        World.requireRunTime();
        return options == null || !areEnabled(type);
    }

    /** The most specific option counts, and among equals the last. An option for a class covers those nested in it. */
    private static boolean areEnabled(Class<?> type) {
        String name = type.getName();
        int best = -1;
        boolean isEnabled = false;
        for (String option : options) {
            String target = option.substring(1);
            int rank;
            if (target.isEmpty()) {
                rank = type.getClassLoader() == null ? -1 : 0;
            } else if (target.endsWith("...")) {
                String prefix = target.substring(0, target.length() - 2);
                rank = (prefix.length() == 1 ? name.indexOf('.') < 0 : name.startsWith(prefix)) ? prefix.length() : -1;
            } else {
                rank = name.equals(target) || name.startsWith(target.concat("$")) ? Integer.MAX_VALUE : -1;
            }
            if (rank >= 0 && rank >= best) {
                best = rank;
                isEnabled = option.charAt(0) == '+';
            }
        }
        return isEnabled;
    }
}
