package shop;

import com.google.gson.Gson;

public record Order(String item, int count) {
    public static void main(String[] arguments) {
        System.out.println(new Gson().toJson(new Order("tea", Integer.parseInt(arguments[0]))));
    }
}
