package shop;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.*;

@SpringBootApplication
public class Shop {
    public record Item(String name, BigDecimal price, LocalDate since) {}

    @Service
    public static class Items {
        private final JdbcClient database;

        Items(JdbcClient database) {
            this.database = database;
        }

        @Transactional
        public void addAll(List<Item> items) {
            for (Item item : items) {
                database.sql("insert into item values (:name, :price, :since)").paramSource(item).update();
            }
        }

        public List<Item> cheaperThan(int limit) {
            return database.sql("select * from item where price < ? order by name").param(limit).query(Item.class).list();
        }
    }

    @RestController
    @RequestMapping("/items")
    public static class Api {
        private final Items items;

        Api(Items items) {
            this.items = items;
        }

        @GetMapping
        List<Item> list(@RequestParam(defaultValue = "100") int limit) {
            return items.cheaperThan(limit);
        }

        @PostMapping
        @ResponseStatus(HttpStatus.CREATED)
        void add(@RequestBody List<Item> added) {
            items.addAll(added);
        }

        @ExceptionHandler(org.springframework.dao.DuplicateKeyException.class)
        @ResponseStatus(HttpStatus.CONFLICT)
        String conflict() {
            return "exists";
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }
}
