#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "data/features.hpp"
#include "data/scaler.hpp"
#include "data/table.hpp"

namespace mlp {

/// How one input of the network is made from a row of the table. Everything here is fitted on training rows alone.
struct Input {
  std::string name;
  Index column = 0;
  int category = -1;                 // if not −1, the input is 1 for this category and 0 for any other, or none
  const Feature* feature = nullptr;  // if set, the input is this function of the first two columns
  double fill = 0;                   // for a missing number: the median
  Scaler scaler;

  /// `cell(column)` reads the row.
  template <class Cell>
  [[gnu::always_inline]] double unscaled(Cell cell) const {
    return feature != nullptr ? feature->value(cell(0), cell(1)) : encoded(cell(column));
  }

  [[gnu::always_inline]] double encoded(double value) const {
    if (category >= 0) return static_cast<int>(value == category);
    return std::isnan(value) ? fill : value;
  }

  template <class Cell>
  float operator()(Cell cell) const {
    return scaler.scale(unscaled(cell));
  }

  /// unscaled() for many rows of a table.
  void read(std::span<double> values, const Table& table, std::span<const Index> rows) const;
};

/// One input for each numeric column, and one for each category that a training row has.
std::vector<Input> inputs_from_columns(const Table& table, std::span<const Index> columns,
                                       std::span<const Index> train);

/// The named features, in the order of features().
std::vector<Input> inputs_from_features(const std::vector<std::string>& ids);

/// Gives the numbers mean 0 and spread 1 over the training rows. Categories stay 0 and 1.
void standardize(std::span<Input> inputs, const Table& table, std::span<const Index> train);

/// Reads one row of the table.
inline auto cells_of(const Table& table, Index row) {
  return [&table, row](Index column) { return table.columns[column].values[row]; };
}

}  // namespace mlp
