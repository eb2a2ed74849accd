// Plays games on from a position, to tell how well each guess in it turns out.
//
// The player uses no weights, so a fit does not depend on an earlier one. It takes a coin toss if there is
// one, and else the safest cell that is not dead. It is reprieved from every mine.
#include <cmath>
#include <unordered_map>

#include "count.hpp"

namespace {

// Reveals a safe cell, and plays on until the game is won or needs a guess. Then `count` is of the position.
void play_on(Position &position, const Layout &layout, int cell, Count &count) {
    Logic logic(position, layout);
    logic.decide(cell);
    for (int before = -1; before != position.unknown;) {
        logic.run();
        if (position.is_won()) return;
        before = position.unknown;
        count.analyse(position);
        if (count.interior_chance == 0 || count.interior_chance == 1)
            for (int proved : count.interior_cells()) logic.decide(proved);
        for (const Box &box : count.boxes)
            if (box.chance == 0 || box.chance == 1)
                for (int proved : box.cells) logic.decide(proved);
    }
}

// The cells that "one of these two is a mine" links to a first, with 1 for its side and -1 for the other.
using Chain = std::vector<std::pair<int, int>>;

bool holds(const Chain &chain, int cell) {
    return std::any_of(chain.begin(), chain.end(), [&](auto link) { return link.first == cell; });
}

Chain chain_from(const Position &position, int first) {
    Chain chain{{first, 1}};
    for (size_t next = 0; next < chain.size(); next++) {
        auto [cell, side] = chain[next];
        for (int to_clue : OFFSETS) {
            int clue = cell + to_clue;
            if (position.state[clue] != OPEN || position.room[clue] != 2) continue;
            for (int step : OFFSETS)
                if (position.is_unknown(clue + step) && !holds(chain, clue + step))
                    chain.push_back({clue + step, -side});
        }
    }
    return chain;
}

bool is_coin_toss(const Position &position, const Chain &chain) {
    int lean = 0;
    for (auto [cell, side] : chain) {
        lean += side;
        for (int step : OFFSETS)
            if (int witness = cell + step; position.is_unknown(witness) && !holds(chain, witness)) {
                int balance = 0;
                for (auto [other, other_side] : chain) balance += touches(other, witness) * other_side;
                if (balance) return false;
            }
    }
    return !lean;
}

// The common case of a cell that can show only one number: a clue counts just its unknown neighbours.
bool is_dead(const Position &position, int cell) {
    UpToEight around;
    for (int step : OFFSETS)
        if (position.is_unknown(cell + step)) around.add(cell + step);
    if (!around.size) return true;
    for (int step : OFFSETS) {
        int clue = around.items[0] + step;
        if (position.state[clue] == OPEN && position.room[clue] == around.size + touches(clue, cell) &&
            std::all_of(around.begin(), around.end(), [&](int near) { return touches(near, clue); }))
            return true;
    }
    return false;
}

int choose_guess(const Position &position, const Count &count) {
    for (const Box &box : count.boxes)
        if (int cell = box.cells.items[0]; box.cells.size <= 2 && std::abs(box.chance - 0.5) < 1e-9)
            if (is_coin_toss(position, chain_from(position, cell))) return cell;

    constexpr double NUDGE = 0.02;  // Towards a likely 0, and away from a dead cell.
    double best = 0;
    int chosen = -1;
    auto consider = [&](int cell) {
        double safety = 1 - count.chance(cell), blank = 1;
        if (safety * (1 + NUDGE) <= best) return;
        for (int step : OFFSETS)
            if (position.is_unknown(cell + step)) blank *= 1 - count.chance(cell + step);
        double worth = safety * (1 + NUDGE * (is_dead(position, cell) ? -1 : blank));
        if (worth > best + 1e-9) best = worth, chosen = cell;
    };
    for (const Box &box : count.boxes)
        for (int cell : box.cells) consider(cell);
    if (count.interior && (1 - count.interior_chance) * (1 + NUDGE) > best) {
        std::vector<int> cells = count.interior_cells();
        consider(*std::min_element(cells.begin(), cells.end(), [&](int one, int other) {
            return position.room[one] < position.room[other];
        }));
    }
    return chosen;
}

// Playouts on one layout often meet, and from there on are played only once.
using Worths = std::unordered_map<uint64_t, double>;

// The product of the safeties of the guesses that follow the one at `cell`.
double play_out(Position position, Layout layout, Count &first, int cell, uint64_t luck, Worths &known) {
    static Count later;
    std::vector<std::pair<uint64_t, double>> passed;
    double worth = 1;
    for (Count *count = &first;; count = &later) {
        if (layout.is_mine[cell]) count->reprieve(layout, cell, luck = scramble(luck));
        play_on(position, layout, cell, later);
        if (position.is_won()) break;
        uint64_t key = position.hash ^ layout.hash ^ luck;
        if (auto met = known.find(key); met != known.end()) {
            worth *= met->second;
            break;
        }
        passed.push_back({key, worth});
        cell = choose_guess(position, later);
        worth *= 1 - later.chance(cell);
    }
    for (auto [key, so_far] : passed) known[key] = worth / so_far;
    return worth;
}

}  // namespace

// `board` has a character per cell in reading order: a digit, H if undecided, or F if proved a mine.
// `guesses` are places in it. For each, `worths` gets the chance to win if it is safe.
extern "C" void estimate_worths(int rows, int cols, int mines, const char *board, int guess_count,
                                const int *guesses, int layouts, uint64_t seed, double *worths) {
    auto cell_of = [&](int place) { return cell_at(place / cols, place % cols); };
    Position position(rows, cols, mines);
    for (int place = 0; place < rows * cols; place++)
        if (board[place] == 'F')
            position.flag(cell_of(place));
        else if (board[place] != 'H')
            position.open(cell_of(place), board[place] - '0');
    Count count;
    count.analyse(position);
    std::fill_n(worths, guess_count, 0);
    for (int number = 0; number < layouts; number++) {
        uint64_t luck = scramble(scramble(seed) + number);
        Layout layout = count.deal(luck);
        Worths known;
        for (int guess = 0; guess < guess_count; guess++)
            worths[guess] +=
                play_out(position, layout, count, cell_of(guesses[guess]), luck, known) / layouts;
    }
}
