package java.util;

import cezve.runtime.Entropy;
import java.security.SecureRandom;

final class UUID$Holder_Entropy {
    static SecureRandom numberGenerator;

    static void clinit$() {
        numberGenerator = new Entropy();
    }
}
