// A strategy by numball
//
// Game:     1 symbol from 1-2, no repeats
// Aim:      fewest guesses in the worst case, then on average
// Result:   2 guesses at worst, 3 in total over 2 secrets, 1.5000 on average
// Status:   optimal: it is proved that no tree does better at this aim
//
// The secret has 1 digit from 1-2. No digit repeats. A reply such as “0S 0B” tells of 0
// strikes and 0 balls. Each strike is a right digit in the right place, and each ball is a right
// digit in a wrong place, each matched once.
//
// solve(submit) returns the secret. It calls submit(guess), which returns the reply in the
// notation `sb`, as in `0S 0B`. A right guess may get `hit`. All replies are listed below, and
// one that no secret gives is an error.
//
// To use it, include or paste it; it needs C++11. Built with `g++ -DNUMBALL_MAIN FILE.cpp -o player`,
// it is a program that prints each guess and reads each reply, so `numball judge -- ./player`, with
// the flags of this game, plays it against every secret.

#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace numball {

typedef std::vector<std::string> Lines;
inline Lines replies();
inline Lines tree();

// The text comes in pieces, since some compilers limit the length of a literal.
inline Lines lines(const Lines& pieces) {
    Lines all;
    for (const std::string& piece : pieces) {
        std::istringstream text(piece);
        for (std::string line; std::getline(text, line);) {
            if (!line.empty()) all.push_back(line);
        }
    }
    return all;
}

inline std::string after_key(const std::string& line) {
    return line.substr(line.find(' ', line.find_first_not_of(' ')) + 1);
}

inline std::string decoded(std::string text) {
    for (auto at = text.find('%'); at != text.npos; at = text.find('%', at + 1)) {
        text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
    }
    return text;
}

}  // namespace numball

// Finds the secret. `submit(guess)` returns the reply. Codes and replies are strings, in UTF-8.
template <class Submit>
std::string solve(Submit&& submit) {
    static const numball::Lines replies = numball::replies(), tree = numball::tree();
    std::map<std::string, std::string> keys;
    for (const std::string& line : replies) {
        keys[numball::decoded(numball::after_key(line))] = line.substr(0, line.find(' '));
    }
    auto at = tree.begin();
    for (std::string indent = " ";; indent += " ") {
        const std::string move = numball::after_key(*at);
        const std::string code = numball::decoded(move.substr(move.find_first_not_of("=~")));
        if (move[0] == '=') return code;
        const std::string reply = submit(code);
        if (!keys.count(reply)) {
            throw std::invalid_argument("no secret gives the reply \"" + reply +
                                        "\"; numball::replies lists the replies");
        }
        if (keys[reply] == "hit" && move[0] != '~') return code;
        const std::string branch = indent + keys[reply] + " ";
        while (at->compare(0, branch.size(), branch) != 0) {
            if (++at == tree.end() || at->compare(0, indent.size(), indent) != 0) {
                throw std::invalid_argument("no secret gives these replies, the last \"" + reply +
                                            "\" to \"" + code + "\"");
            }
        }
    }
}

// Each reply follows its key. A line of the tree has the key of a reply and then the next guess,
// and is indented below the guess that got this reply. `~` marks a guess that a hit does not
// confirm as the secret, and `=` a secret that is known with no further guess. `%XX` is a byte of
// UTF-8.
inline numball::Lines numball::replies() {
    return lines({std::string(R"(
00 0S 0B
hit 1S 0B
hit hit
)")});
}

inline numball::Lines numball::tree() {
    return lines({std::string(R"(
start 1
 00 2
)")});
}

#ifdef NUMBALL_MAIN
#include <iostream>

int main() {
    solve([](const std::string& guess) {
        std::string reply;
        std::cout << guess << std::endl;
        std::getline(std::cin, reply);
        return reply;
    });
}
#endif

// numball-record
// {"version":1,"record":{"numball":"0.1.1","request":{"do":"solve","strategy":"optimal","objective":"worst"},"games":[{"length":1,"alphabet":"1-2","repeats":"none","leading-zero":"all","feedback":"multiset","guesses":"any","goal":"hit"}],"results":[{"game":0,"figures":{"tree":{"secrets":2,"total":3,"worst":2,"average":1.5,"histogram":[1,1],"first_guess":"1","strategy":"optimal","status":"optimal","objective":"worst","value":3,"bound":3,"worst_bound":2}}}]},"checksum":"cf754b47317389af"}
