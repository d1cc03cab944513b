package sun.awt;

/** There is no toolkit, whether or not the machine has a display. */
final class PlatformGraphicsInfo_Headless {
    public static boolean getDefaultHeadlessProperty() {
        return true;
    }

    public static String getDefaultHeadlessMessage() {
        return "cezve does not support AWT or Swing, which this program needs for a window or a screen";
    }
}
