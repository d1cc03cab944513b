package jdk.internal.util;

import cezve.runtime.Throwables;
import jdk.internal.util.Exceptions.SensitiveInfo;

final class Exceptions_Messages {
    static native String trim(String text);

    /** The JDK's formats here have only {@code %s}, and a general one would make every user of a URI open. */
    public static String formatMsg(String format, SensitiveInfo... details) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (int next = 0, place; next < details.length && (place = format.indexOf("%s", done)) >= 0; done = place + 2) {
            text.append(format, done, place).append(details[next++].output());
        }
        return trim(text.append(format, done, format.length()).toString());
    }

    /** The same exception with another message, where one can be made. */
    private static Exception create(Exception original, String message) {
        try {
            if (Throwables.another(original, message) instanceof Exception reworded) {
                reworded.setStackTrace(original.getStackTrace());
                return reworded;
            }
        } catch (Exception refused) {
            // The original says nearly as much.
        }
        return original;
    }
}
