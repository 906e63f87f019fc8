// A first bot: it always attacks. Try it with: batalha contest Starter.java easy
// Java comes with no reader of JSON, so it looks for the few words that it needs.

import java.util.Scanner;

public final class Starter {
    private Starter() {}

    static String answer(String request) {
        if (request.contains("\"kind\":\"order\"")) {
            return "{\"type\":\"order\",\"slots\":[1,2,3,4,5,6]}";
        }
        if (request.contains("\"kind\":\"replace\"")) {
            char firstSlot = request.split("\"switch\":\\[")[1].charAt(0);
            return "{\"type\":\"switch\",\"slot\":" + firstSlot + "}";
        }
        return "{\"type\":\"attack\"}";
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in, "UTF-8");
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (line.contains("\"type\":\"request\"")) {
                System.out.println(answer(line));
                // A move that stays in a buffer never arrives.
                System.out.flush();
            }
        }
    }
}
