package java.lang;

final class ProcessImpl$LaunchMechanism_Posix {
    static ProcessImpl$LaunchMechanism_Posix POSIX_SPAWN;
}
