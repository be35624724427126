// Chooses rows, times them and prints them, as report/rows.py reads them.
#pragma once

#include "sides/side.h"

#include <filesystem>
#include <regex>
#include <string>

namespace bench {

struct Row {
    std::string name, work, peer;
    std::optional<double> target; // the least ratio of the peer's figure to ours
};

// What one side did.
struct Score {
    std::vector<double> samples; // nanoseconds an item, in each repetition
    std::optional<size_t> hits, wrong;
};

struct Outcome {
    Score ours, theirs;
    std::string unit = "ns";
    std::string note; // what only the run can tell about the work
};

struct Entrant {
    Contender contender;
    const Job &job;
};

struct Settings {
    std::regex filter{""};
    std::filesystem::path data; // the folder of the public data sets, or empty
    bool quick = false;
    bool list = false;    // print the names and run nothing
    bool verbose = false; // print the timings behind a row to standard error
};

// Each side's least time for an item, over some turns of a single run each. It is quicker and
// rougher than a race.
std::pair<double, double> least_nanoseconds(Side &first, Side &second, int turns);

// Lowers the items of two of bulkhit's sides alike, so that a run of the slower takes little more
// than this long.
void limit_queries(Side &first, Side &second, double seconds);

// Counts the hits of each side's last run.
void add_hits(Outcome &outcome, const Side &ours, const Side &theirs);

class Bench {
  public:
    explicit Bench(Settings chosen) : settings(std::move(chosen)) {}

    // Calls `measure` only if the row is chosen, so inputs are made inside it.
    void row(const Row &row, const std::function<Outcome()> &measure) const;

    // Times the two in turn.
    Outcome race(Side &ours, Side &theirs) const;

    // The same, with the count of each side's hits.
    Outcome race_for_hits(Side &ours, Side &theirs) const;

    // A race, with each side's hits, and its wrong answers near the boundary. If both have the
    // same job, the note counts the fractions or distances on which they differ.
    Outcome compare(const Entrant &ours, const Entrant &theirs) const;
    Outcome compare(const Job &job, const Contender &ours, const Contender &theirs) const {
        return compare({ours, job}, {theirs, job});
    }

    // For two uses of bulkhit on jobs of one size, whose shapes are slow to prepare and to judge.
    // Each side is prepared once, and the first `judged` of the timed queries are judged. If either
    // side is very slow, both get fewer queries, and the outcome's note says how many.
    Outcome compare_large(const Entrant &ours, const Entrant &theirs, size_t judged) const;

    // Like compare, for one side, in a single run.
    Score run_once(const Entrant &entrant) const;

    // Each of the contenders makes a side from the input.
    template <class Input, class Maker>
    Maker fastest(const Input &input, const std::vector<Maker> &contenders) const {
        return contenders[fastest_of(contenders.size(),
                                     [&](size_t k) { return contenders[k](input); })];
    }

    // Both throw Skipped.
    std::filesystem::path data_file(const std::string &name) const;
    void require_full_run() const;

    bool quick() const { return settings.quick; }
    bool verbose() const { return settings.verbose; }

    // How many queries a search of an index gets.
    size_t queries() const { return settings.quick ? 32768 : 131072; }

  private:
    double nanoseconds_per_item(Side &side) const;
    size_t fastest_of(size_t count, const std::function<SidePointer(size_t)> &make) const;

    Settings settings;
};

} // namespace bench
