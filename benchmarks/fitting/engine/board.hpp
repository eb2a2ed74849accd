// A position, a layout, and the cheap logic that opens one with the other.
//
// A cell is an index into an array with a margin all round, so that every cell has eight neighbours.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

constexpr int MOST_ROWS = 16, MOST_COLS = 30, MOST_CELLS = MOST_ROWS * MOST_COLS;
constexpr int STRIDE = MOST_COLS + 2, FIRST = 2 * STRIDE, END = FIRST + MOST_ROWS * STRIDE;
constexpr int LENGTH = END + 2 * STRIDE;
constexpr int OFFSETS[] = {-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1};

template <class Item> using ByCell = std::array<Item, LENGTH>;

inline int cell_at(int row, int col) { return FIRST + row * STRIDE + col + 1; }

inline bool touches(int one, int other) {
    int apart = std::abs(one - other);
    return apart <= 1 || std::abs(apart - STRIDE) <= 1;
}

// SplitMix64's hash. Every random number is a hash of a name and a cell, so playouts can share them.
inline uint64_t scramble(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

enum State : int8_t { UNKNOWN, OPEN, MINE, OFF_BOARD };

struct Position {
    ByCell<State> state;
    ByCell<int8_t> owed{};     // The number, less the proved mines around it.
    ByCell<int8_t> room{};     // Unknown neighbours.
    ByCell<int8_t> numbers{};  // Open neighbours.
    int mines, unknown;        // Both without the proved mines.
    uint64_t hash = 0;

    Position(int rows, int cols, int mines) : mines(mines), unknown(rows * cols) {
        state.fill(OFF_BOARD);
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++) {
                state[cell_at(row, col)] = UNKNOWN;
                for (int step : OFFSETS) room[cell_at(row, col) + step]++;
            }
    }

    bool is_unknown(int cell) const { return state[cell] == UNKNOWN; }
    bool is_clue(int cell) const { return state[cell] == OPEN && room[cell]; }
    bool is_interior(int cell) const { return is_unknown(cell) && !numbers[cell]; }
    bool is_won() const { return !mines || mines == unknown; }

    void open(int cell, int number) {
        state[cell] = OPEN, owed[cell] += number, unknown--, hash ^= scramble(cell);
        for (int step : OFFSETS) room[cell + step]--, numbers[cell + step]++;
    }

    void flag(int cell) {
        state[cell] = MINE, mines--, unknown--;
        for (int step : OFFSETS) room[cell + step]--, owed[cell + step]--;
    }

    template <class Visit> void each_clue(Visit visit) const {
        // Clues are few, so eight cells at a time are first checked for an open one that has room.
        for (int start = FIRST; start < END; start += 8) {
            uint64_t states, rooms;
            std::memcpy(&states, &state[start], 8), std::memcpy(&rooms, &room[start], 8);
            uint64_t has_room = rooms | rooms >> 1 | rooms >> 2 | rooms >> 3;
            if (states & ~(states >> 1) & has_room & 0x0101010101010101)
                for (int cell = start; cell < start + 8; cell++)
                    if (is_clue(cell)) visit(cell);
        }
    }
};

struct Layout {
    ByCell<bool> is_mine{};
    uint64_t hash = 0;

    void set(int cell, bool mine) {
        if (is_mine[cell] != mine) is_mine[cell] = mine, hash ^= scramble(LENGTH + cell);
    }

    int number(int cell) const {
        int count = 0;
        for (int step : OFFSETS) count += is_mine[cell + step];
        return count;
    }
};

// Opens and flags whatever one number, or two side by side, prove.
class Logic {
  public:
    Logic(Position &position, const Layout &layout) : position(position), layout(layout) {
        waiting.reserve(256);
    }

    // For a cell that is proved, or a guess that is safe.
    void decide(int cell) {
        if (!position.is_unknown(cell)) return;
        if (layout.is_mine[cell])
            position.flag(cell);
        else
            position.open(cell, layout.number(cell)), waiting.push_back(cell);
        for (int step : OFFSETS)
            if (is_decisive(cell + step)) waiting.push_back(cell + step);
    }

    void run() {
        by_one_number();
        for (int before = -1; before != position.unknown;) {
            before = position.unknown;
            position.each_clue([&](int clue) { by_neighbours(clue, 1), by_neighbours(clue, STRIDE); });
        }
    }

  private:
    Position &position;
    const Layout &layout;
    std::vector<int> waiting;

    bool is_decisive(int cell) const {
        return position.is_clue(cell) && (!position.owed[cell] || position.owed[cell] == position.room[cell]);
    }

    void by_one_number() {
        while (!waiting.empty()) {
            int cell = waiting.back();
            waiting.pop_back();
            if (is_decisive(cell))
                for (int step : OFFSETS) decide(cell + step);
        }
    }

    // If one owes more than the other by all that its own line of three can hold, both lines are decided.
    void by_neighbours(int clue, int step) {
        if (!position.is_clue(clue + step)) return;
        int across = STRIDE + 1 - step, first = clue - step, second = clue + 2 * step;
        auto unknown_in = [&](int line) {
            int count = 0;
            for (int side : {-across, 0, across}) count += position.is_unknown(line + side);
            return count;
        };
        int more = position.owed[clue] - position.owed[clue + step];
        if (more != unknown_in(first) && -more != unknown_in(second)) return;
        for (int side : {-across, 0, across}) decide(first + side), decide(second + side);
        by_one_number();
    }
};
