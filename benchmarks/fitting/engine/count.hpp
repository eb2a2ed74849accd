// The exact chances of a position, and dealing the layouts that fit it.
//
// As in minewise.solver.counting, the frontier is swept box by box, and arrangements whose clues owe the
// same are merged. Here all the parts make one sweep, which ends in the interior.
#pragma once

#include <algorithm>

#include "board.hpp"

inline const auto CHOOSE = [] {
    std::vector<std::array<double, MOST_CELLS + 1>> table(MOST_CELLS + 1);
    for (int cells = 0; cells <= MOST_CELLS; cells++) {
        table[cells][0] = 1;
        for (int mines = 1; mines <= cells; mines++)
            table[cells][mines] = table[cells - 1][mines - 1] + table[cells - 1][mines];
    }
    return table;
}();

struct UpToEight {
    std::array<int16_t, 8> items{};
    int size = 0;
    void add(int item) { items[size++] = item; }
    const int16_t *begin() const { return items.data(); }
    const int16_t *end() const { return items.data() + size; }
};

struct Box {
    UpToEight cells, clues;
    int first_edge = 0, end_edge = 0;
    double chance = 0;
};

class Count {
  public:
    std::vector<int> clues;
    std::vector<Box> boxes;
    int interior;
    double interior_chance;

    void analyse(const Position &seen) {
        position = &seen;
        find_boxes(), sweep(), weigh();
    }

    double chance(int cell) const { return box_of[cell] < 0 ? interior_chance : boxes[box_of[cell]].chance; }

    std::vector<int> interior_cells() const {
        std::vector<int> cells;
        cells.reserve(interior);
        for (int cell = FIRST; cell < END; cell++)
            if (position->is_interior(cell)) cells.push_back(cell);
        return cells;
    }

    // Any layout that fits, each as likely as the next.
    Layout deal(uint64_t luck) const {
        Layout layout;
        for (int cell = FIRST; cell < END; cell++) layout.set(cell, position->state[cell] == MINE);
        Walk walk{ahead, {}};
        for (int place = 0; place < int(boxes.size()); place++)
            refill(layout, boxes[place].cells, step(walk, place, roll(luck, place)), -1, luck);
        refill(layout, interior_cells(), position->mines - walk.mines, -1, luck);
        return layout;
    }

    // Moves the mine off a cell, as benchmarks/reprieves.py explains.
    void reprieve(Layout &layout, int cell, uint64_t luck) {
        Given mined{box_of[cell], true, true}, safe{box_of[cell], true, false};
        count_ahead(ahead_if_mined, mined), count_ahead(ahead_if_safe, safe);
        Walk old{ahead_if_mined, mined}, fresh{ahead_if_safe, safe};
        for (int place = 0; place < int(boxes.size()); place++) {
            int held = 0;
            for (int member : boxes[place].cells) held += layout.is_mine[member];
            double same_roll = retrace(old, place, held, roll(luck, place));
            refill(layout, boxes[place].cells, step(fresh, place, same_roll), cell, luck);
        }
        refill(layout, interior_cells(), position->mines - fresh.mines, cell, luck);
    }

  private:
    using Debts = unsigned __int128;  // Four bits for each clue that is begun but not finished.
    struct Node { Debts debts; int fewest, most, row; };  // Its count for k mines so far is at row + k.
    struct Edge { int from, to, held; };
    struct Given { int box = -1; bool is_set = false, is_mine = false; };  // Box -1 is the interior.
    struct Walk { const std::vector<double> &ahead; Given given; int node = 0, mines = 0; };

    const Position *position;
    ByCell<int16_t> box_of;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<double> behind, ahead, ahead_if_mined, ahead_if_safe;
    std::vector<int> begun;
    int counts;

    // Always finishing the begun clue with the fewest cells to go keeps the sweep narrow.
    void find_boxes() {
        clues.clear(), boxes.clear(), box_of.fill(-1);
        interior = position->unknown;
        position->each_clue([&](int clue) { clues.push_back(clue); });
        ByCell<int8_t> to_go = position->room;
        for (int start : clues) {
            if (to_go[start]) begun.push_back(start);
            while (!begun.empty()) {
                auto next = std::min_element(begun.begin(), begun.end(), [&](int one, int other) {
                    return to_go[one] < to_go[other];
                });
                int clue = *next, first_box = boxes.size();
                *next = begun.back(), begun.pop_back();
                if (!to_go[clue]) continue;
                for (int step : OFFSETS)
                    if (position->is_unknown(clue + step) && box_of[clue + step] < 0)
                        put_in_box(clue + step, first_box, to_go);
            }
        }
    }

    void put_in_box(int cell, int place, ByCell<int8_t> &to_go) {
        UpToEight touched;
        for (int step : OFFSETS)
            if (int clue = cell + step; position->state[clue] == OPEN) {
                touched.add(clue);
                if (to_go[clue]-- == position->room[clue]) begun.push_back(clue);
            }
        while (place < int(boxes.size()) && boxes[place].clues.items != touched.items) place++;
        if (place == int(boxes.size())) boxes.push_back({{}, touched});
        boxes[place].cells.add(cell), box_of[cell] = place, interior--;
    }

    void sweep() {
        nodes.assign(1, {}), edges.clear();
        ByCell<int8_t> room = position->room, shift;
        uint32_t fields_in_use = 0;
        int first = 0;
        for (Box &box : boxes) {
            Debts one_mine = 0, new_debts = 0;
            for (int clue : box.clues) {
                if (room[clue] == position->room[clue]) {
                    if (!~fields_in_use) std::abort();  // No sweep of Expert's size comes near 32 at once.
                    int field = __builtin_ctz(~fields_in_use);
                    fields_in_use |= 1u << field, shift[clue] = 4 * field;
                    new_debts |= Debts(position->owed[clue]) << shift[clue];
                }
                one_mine |= Debts(1) << shift[clue], room[clue] -= box.cells.size;
            }
            int end = nodes.size();
            box.first_edge = edges.size();
            for (int from = first; from < end; from++) {
                Debts debts = nodes[from].debts + new_debts;
                int fewest = 0, most = box.cells.size;
                for (int clue : box.clues) {
                    int owed = debts >> shift[clue] & 15;
                    fewest = std::max(fewest, owed - room[clue]), most = std::min(most, owed);
                }
                for (int held = fewest; held <= most; held++) link(from, held, debts - one_mine * held, end);
            }
            box.end_edge = edges.size(), first = end;
            for (int clue : box.clues)
                if (!room[clue]) fields_in_use ^= 1u << shift[clue] / 4;
        }
        counts = 0;
        for (Node &node : nodes) node.row = counts - node.fewest, counts += node.most - node.fewest + 1;
    }

    void link(int from, int held, Debts debts, int to) {
        int fewest = nodes[from].fewest + held, most = nodes[from].most + held;
        while (to < int(nodes.size()) && nodes[to].debts != debts) to++;
        if (to == int(nodes.size())) nodes.push_back({debts, fewest, most, 0});
        nodes[to].fewest = std::min(nodes[to].fewest, fewest);
        nodes[to].most = std::max(nodes[to].most, most);
        edges.push_back({from, to, held});
    }

    double ways(int place, int held, Given given) const {
        int cells = place < 0 ? interior : boxes[place].cells.size;
        if (given.is_set && given.box == place) cells--, held -= given.is_mine;
        return held < 0 ? 0 : CHOOSE[cells][held];
    }

    // For each node and number of mines so far, the ways to finish.
    void count_ahead(std::vector<double> &finishes, Given given) const {
        finishes.assign(counts, 0);
        const Node &last = nodes.back();
        for (int mines = last.fewest; mines <= last.most; mines++)
            finishes[last.row + mines] = ways(-1, position->mines - mines, given);
        for (int place = boxes.size(); place--;)
            for (int edge = boxes[place].first_edge; edge < boxes[place].end_edge; edge++) {
                auto [from, to, held] = edges[edge];
                double placings = ways(place, held, given);
                for (int mines = nodes[from].fewest; mines <= nodes[from].most; mines++)
                    finishes[nodes[from].row + mines] += placings * finishes[nodes[to].row + mines + held];
            }
    }

    // Mined and safe cells are summed apart, so that a chance of 0 or 1 is exact.
    void weigh() {
        count_ahead(ahead, {});
        behind.assign(counts, 0), behind[0] = 1;
        for (Box &box : boxes) {
            double mined = 0, safe = 0;
            for (int edge = box.first_edge; edge < box.end_edge; edge++) {
                auto [from, to, held] = edges[edge];
                double layouts = 0, placings = CHOOSE[box.cells.size][held];
                for (int mines = nodes[from].fewest; mines <= nodes[from].most; mines++) {
                    double through = behind[nodes[from].row + mines] * placings;
                    behind[nodes[to].row + mines + held] += through;
                    layouts += through * ahead[nodes[to].row + mines + held];
                }
                mined += layouts * held, safe += layouts * (box.cells.size - held);
            }
            box.chance = mined / (mined + safe);
        }
        const Node &last = nodes.back();
        double mined = 0, safe = 0;
        for (int mines = last.fewest; mines <= last.most; mines++) {
            double layouts = behind[last.row + mines] * ahead[last.row + mines];
            int held = position->mines - mines;
            mined += layouts * held, safe += layouts * (interior - held);
        }
        interior_chance = interior ? mined / (mined + safe) : 0.5;
    }

    double roll(uint64_t luck, int place) const {
        return (scramble(luck ^ scramble(boxes[place].cells.items[0])) >> 11) * 0x1p-53;
    }

    // The share of the layouts ahead of a walk that go through an edge.
    double share(const Walk &walk, int place, Edge edge) const {
        if (edge.from != walk.node) return 0;
        double after = walk.ahead[nodes[edge.to].row + walk.mines + edge.held];
        return ways(place, edge.held, walk.given) * after / walk.ahead[nodes[edge.from].row + walk.mines];
    }

    // Takes a walk through a box by a roll from 0 to 1, and gives the mines that the box gets.
    int step(Walk &walk, int place, double rolled) const {
        Edge taken{};
        for (int edge = boxes[place].first_edge; edge < boxes[place].end_edge && rolled >= 0; edge++)
            if (double part = share(walk, place, edges[edge])) taken = edges[edge], rolled -= part;
        walk.node = taken.to, walk.mines += taken.held;
        return taken.held;
    }

    // The reverse of `step`: it gives one of the rolls that lead to `held` mines.
    double retrace(Walk &walk, int place, int held, double within) const {
        double passed = 0;
        for (int edge = boxes[place].first_edge;; edge++) {
            double part = share(walk, place, edges[edge]);
            if (part && edges[edge].held == held) {
                walk.node = edges[edge].to, walk.mines += held;
                return passed + within * part;
            }
            passed += part;
        }
    }

    // Changes as few of the cells as it takes for them to hold `held` mines, with none at `spared`.
    template <class Cells>
    static void refill(Layout &layout, const Cells &cells, int held, int spared, uint64_t luck) {
        if (spared >= 0 && std::count(cells.begin(), cells.end(), spared)) layout.set(spared, false);
        for (int cell : cells) held -= layout.is_mine[cell];
        if (!held) return;
        std::vector<std::pair<uint64_t, int>> order;
        for (int cell : cells)
            if (cell != spared && layout.is_mine[cell] == (held < 0))
                order.push_back({scramble(luck + scramble(LENGTH + cell)), cell});
        auto end = order.begin() + std::abs(held);
        std::nth_element(order.begin(), end - 1, order.end());
        for (auto next = order.begin(); next != end; next++) layout.set(next->second, held > 0);
    }
};
