// «Um bot para o Batalha. Mude a função choose, e teste na pasta dele com:
//     batalha contest Eu=. easy normal --out resultados
// Tudo o que você escrever com println aparece na sua página, ao lado de cada turno.¦A bot for Batalha.
// Change the function choose, and try it in its folder with:
//     batalha contest Me=. easy normal --out results
// Whatever you write with println is shown on your page, beside each turn.»

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

public final class Bot {
    // «A ordem do time, pelas posições na lista de espécies.¦The team's order, by places in the roster.»
    static final List<Integer> TEAM = List.of(1, 2, 3, 4, 5, 6);
    // «Cada elemento causa o dobro de dano em um outro.¦Each element deals double damage to one other.»
    static final Map<String, String> BEATS = Map.of("water", "fire", "fire", "grass", "grass", "water");

    // «Devolva mine para atacar, ou um de bench para trocar. Trocar gasta o turno, a não ser que mine tenha sido
    // derrotado.¦Return mine to attack, or one of bench to switch. A switch takes the turn, unless mine has fainted.»
    static Pokemon choose(Pokemon mine, Pokemon foe, List<Pokemon> bench) {
        for (Pokemon pokemon : bench) {
            if (beats(pokemon, foe) && (mine.hp == 0 || beats(foe, mine))) {
                System.out.println("«Troco: tem vantagem¦I switch: the advantage is with» " + pokemon);
                return pokemon;
            }
        }
        if (mine.hp == 0) {
            System.out.println("«Ninguém tem vantagem, então entra¦Nobody has the advantage, so in comes» " + bench.get(0));
            return bench.get(0);
        }
        System.out.println("«Ataco: não vejo troca melhor¦I attack: I see no better switch»");
        return mine;
    }

    static boolean beats(Pokemon one, Pokemon other) {
        return BEATS.get(one.element).equals(other.element);
    }

    static final class Pokemon {
        // «O slot vai de 1 a 6.¦A slot is from 1 to 6.»
        final int slot, hp, maxHp, attack, defense;
        final String name, element;

        Pokemon(String side, int slot) {
            this.slot = slot;
            name = value(side, "name", slot);
            element = value(side, "element", slot);
            hp = Integer.parseInt(value(side, "hp", slot));
            maxHp = Integer.parseInt(value(side, "max_hp", slot));
            attack = Integer.parseInt(value(side, "attack", slot));
            defense = Integer.parseInt(value(side, "defense", slot));
        }

        @Override
        public String toString() {
            return name + " (" + element + ", " + hp + " HP)";
        }
    }

    // «Daqui para baixo é a conversa com o Batalha.¦From here on, it is the conversation with Batalha.»

    static String answer(String request) {
        if (value(request, "kind", 1).equals("order")) {
            return "{\"type\":\"order\",\"slots\":" + TEAM + "}";
        }
        String me = after(request, "me"), other = after(request, "foe");
        Pokemon mine = new Pokemon(me, Integer.parseInt(value(me, "active", 1)));
        Pokemon foe = new Pokemon(other, Integer.parseInt(value(other, "active", 1)));
        List<Pokemon> bench = new ArrayList<>();
        for (char c : after(request, "switch").split("]")[0].toCharArray()) {
            if (Character.isDigit(c)) {
                bench.add(new Pokemon(me, c - '0'));
            }
        }
        System.out.println(mine + " «contra¦against» " + foe);
        Pokemon chosen = choose(mine, foe, bench);
        return chosen == mine ? "{\"type\":\"attack\"}" : "{\"type\":\"switch\",\"slot\":" + chosen.slot + "}";
    }

    // «O Java não vem com um leitor de JSON. Isto dá o n-ésimo valor de uma chave.¦Java comes with no reader of JSON.
    // This gives the nth value of a key.»
    static String value(String json, String key, int n) {
        for (int i = 0; i < n; i++) {
            json = after(json, key);
        }
        return json.split(",", 2)[0].replace("\"", "").replace("]", "").replace("}", "");
    }

    static String after(String json, String key) {
        String label = "\"" + key + "\":";
        return json.substring(json.indexOf(label) + label.length());
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in, "UTF-8");
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (line.contains("\"type\":\"request\"")) {
                System.out.println(answer(line));
                System.out.flush();
            }
        }
    }
}
