// «Um bot para o Batalha. Mude a função choose, e teste na pasta dele com:
//     batalha contest Eu=. easy normal --out resultados
// Toda linha que você escrever em cout aparece na sua página, ao lado de cada turno.¦A bot for Batalha.
// Change the function choose, and try it in its folder with:
//     batalha contest Me=. easy normal --out results
// Every line that you write to cout is shown on your page, beside each turn.»

#include <iostream>
#include <map>
#include <string>
#include <vector>

using namespace std;

struct Pokemon {
    // «O slot vai de 1 a 6.¦A slot is from 1 to 6.»
    int slot;
    string name, element;
    int hp, max_hp, attack, defense;
};

// «A ordem do time, pelas posições na lista de espécies.¦The team's order, by places in the roster.»
const string TEAM = "[1, 2, 3, 4, 5, 6]";
// «Cada elemento causa o dobro de dano em um outro.¦Each element deals double damage to one other.»
const map<string, string> BEATS = {{"water", "fire"}, {"fire", "grass"}, {"grass", "water"}};

bool beats(const Pokemon &one, const Pokemon &other) {
    return BEATS.at(one.element) == other.element;
}

string describe(const Pokemon &pokemon) {
    return pokemon.name + " (" + pokemon.element + ", " + to_string(pokemon.hp) + " HP)";
}

// «Devolva mine para atacar, ou um de bench para trocar. Trocar gasta o turno, a não ser que mine tenha sido
// derrotado.¦Return mine to attack, or one of bench to switch. A switch takes the turn, unless mine has fainted.»
Pokemon choose(const Pokemon &mine, const Pokemon &foe, const vector<Pokemon> &bench) {
    for (const Pokemon &pokemon : bench) {
        if (beats(pokemon, foe) && (mine.hp == 0 || beats(foe, mine))) {
            cout << "«Troco: tem vantagem¦I switch: the advantage is with» " << describe(pokemon) << "\n";
            return pokemon;
        }
    }
    if (mine.hp == 0) {
        cout << "«Ninguém tem vantagem, então entra¦Nobody has the advantage, so in comes» " << describe(bench[0]) << "\n";
        return bench[0];
    }
    cout << "«Ataco: não vejo troca melhor¦I attack: I see no better switch»\n";
    return mine;
}

// «Daqui para baixo é a conversa com o Batalha.¦From here on, it is the conversation with Batalha.»

string after(const string &json, const string &key) {
    string label = "\"" + key + "\":";
    return json.substr(json.find(label) + label.size());
}

// «O C++ não vem com um leitor de JSON. Isto dá o n-ésimo valor de uma chave.¦C++ comes with no reader of JSON.
// This gives the nth value of a key.»
string value(string json, const string &key, int n) {
    for (int i = 0; i < n; i++) {
        json = after(json, key);
    }
    return json[0] == '"' ? json.substr(1, json.find('"', 1) - 1) : json.substr(0, json.find_first_of(",}"));
}

Pokemon pokemon_at(const string &side, int slot) {
    auto text = [&](const string &key) { return value(side, key, slot); };
    return {slot, text("name"), text("element"),
            stoi(text("hp")), stoi(text("max_hp")), stoi(text("attack")), stoi(text("defense"))};
}

string answer(const string &request) {
    if (value(request, "kind", 1) == "order") {
        return R"({"type":"order","slots":)" + TEAM + "}";
    }
    string me = after(request, "me"), other = after(request, "foe"), slots = after(request, "switch");
    Pokemon mine = pokemon_at(me, stoi(value(me, "active", 1)));
    Pokemon foe = pokemon_at(other, stoi(value(other, "active", 1)));
    vector<Pokemon> bench;
    for (char c : slots.substr(0, slots.find(']'))) {
        if (c >= '1' && c <= '6') {
            bench.push_back(pokemon_at(me, c - '0'));
        }
    }
    cout << describe(mine) << " «contra¦against» " << describe(foe) << "\n";
    int slot = choose(mine, foe, bench).slot;
    return slot == mine.slot ? R"({"type":"attack"})" : R"({"type":"switch","slot":)" + to_string(slot) + "}";
}

int main() {
    ios::sync_with_stdio(false);
    // «Sem isto, o que foi escrito logo antes de um erro se perderia.¦Without this, a crash would lose the last prints.»
    cout << unitbuf;
    for (string line; getline(cin, line);) {
        if (line.find(R"("type":"request")") != string::npos) {
            string move = answer(line);
            cout << move << endl;
        }
    }
}
