package jdk.internal.logger;

import java.util.ResourceBundle;

record SilentLogger(String getName) implements System.Logger {
    @Override
    public boolean isLoggable(Level level) {
        return false;
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {}

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... arguments) {}
}
