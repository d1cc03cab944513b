// vm: -Duser.timezone=Asia/Kathmandu
import java.math.BigDecimal;
import java.time.*;
import java.time.format.DateTimeFormatter;

public class Times {
    public static void main(String[] arguments) {
        ZonedDateTime time = Instant.parse("2021-03-28T00:59:00Z").plusSeconds(arguments.length).atZone(ZoneId.of("Europe/Paris"));
        System.out.println(time.plusMinutes(1).format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm xxx")));
        System.out.println(time.withZoneSameInstant(ZoneId.systemDefault()) + " " + Duration.between(time, time.plusDays(1)));
        System.out.println(LocalDate.parse("2020-02-29").plusYears(1) + " " + LocalDateTime.now().isAfter(time.toLocalDateTime()));
        System.out.println(new BigDecimal("1.05").pow(30 + arguments.length).setScale(4, java.math.RoundingMode.HALF_EVEN));
    }
}
