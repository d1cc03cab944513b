import java.math.BigDecimal;
import java.math.RoundingMode;

/** What host.c calls. */
public class Prices {
    public static String withTax(String net, int percent) {
        BigDecimal factor = BigDecimal.valueOf(100 + percent, 2);
        return new BigDecimal(net).multiply(factor).setScale(2, RoundingMode.HALF_EVEN).toPlainString();
    }
}
