#pragma once

#include <initializer_list>
#include <span>
#include <string>

#include "core/random.hpp"
#include "data/spec.hpp"
#include "data/table.hpp"

namespace mlp {

/// Generated rows: inputs x1, x2… and then targets.
class Samples {
 public:
  static Samples classes(Index inputs, int count);
  static Samples values(Index inputs, Index outputs = 1);
  static Samples labels(Index inputs, Index count);

  /// Growing by doubling could take twice the memory.
  void reserve(Index rows);
  void add(std::span<const double> row);
  void add(std::initializer_list<double> row) { add(std::span(row.begin(), row.end())); }
  /// Shuffles the first `rows` rows, with one draw for each.
  void shuffle(Index rows, RandomSource& random);

  Table table;
  std::vector<std::string> targets;
  std::string task;

 private:
  Samples(Index inputs, std::string task_id);
  Column& add_target(const std::string& name);
};

using Generator = Samples (*)(const DataSpec&, RandomSource&);

/// How many of `samples` belong to group `index` of `groups`, when they are dealt as evenly as can be.
inline int share_of(int samples, int index, int groups) { return (samples + groups - 1 - index) / groups; }

/// The generator's rows, shuffled if the spec has a text seed, and after them the points painted by hand.
Samples generate(Generator generator, const DataSpec& spec, RandomSource& random);

}  // namespace mlp
