package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Assertions;
import java.util.ArrayList;

final class AssertionStatusDirectives_Options {
    /** The options, for a class loader whose program sets a status of its own. */
    @Added
    static AssertionStatusDirectives parse() {
        AssertionStatusDirectives directives = new AssertionStatusDirectives();
        ArrayList<String> classes = new ArrayList<>();
        ArrayList<String> packages = new ArrayList<>();
        for (String option : Assertions.options()) {
            if (option.length() == 1) {
                directives.deflt = option.equals("+");
            } else if (option.endsWith("...")) {
                packages.add(option.substring(0, option.length() - "...".length()));
            } else {
                classes.add(option);
            }
        }
        directives.classes = new String[classes.size()];
        directives.classEnabled = split(classes, directives.classes);
        directives.packages = new String[packages.size()];
        directives.packageEnabled = split(packages, directives.packages);
        return directives;
    }

    @Added
    private static boolean[] split(ArrayList<String> options, String[] names) {
        boolean[] enabled = new boolean[names.length];
        for (int index = 0; index < names.length; index++) {
            enabled[index] = options.get(index).startsWith("+");
            names[index] = options.get(index).substring(1);
        }
        return enabled;
    }
}
