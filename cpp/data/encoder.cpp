#include "data/encoder.hpp"

#include <algorithm>
#include <utility>

#include "data/labels.hpp"

namespace mlp {
namespace {

constexpr std::pair<double, double> kEverything{-INFINITY, INFINITY};

/// Two values between which the median very likely lies, judged by a sample (Floyd and Rivest's idea).
std::pair<double, double> bracket_median(const Column& column, std::span<const Index> rows) {
  constexpr std::size_t kSampleRows = 1024;
  if (rows.size() < 4 * kSampleRows) return kEverything;
  std::vector<double> sample;
  for (std::size_t i = 0; i < rows.size(); i += rows.size() / kSampleRows) {
    if (!std::isnan(column.values[rows[i]])) sample.push_back(column.values[rows[i]]);
  }
  if (sample.empty()) return kEverything;
  std::ranges::sort(sample);
  return {sample[sample.size() * 7 / 16], sample[sample.size() * 9 / 16]};
}

/// Only the values within the bracket are put in order. If it misses, all are.
double median(const Column& column, std::span<const Index> rows, std::pair<double, double> bracket,
              std::vector<double>& room) {
  std::size_t present = 0;
  std::size_t below = 0;
  std::size_t within = 0;
  for (const Index row : rows) {  // counting without branches, which would be guessed wrongly half the time
    const double value = column.values[row];
    room[within] = value;
    present += static_cast<std::size_t>(!std::isnan(value));
    below += static_cast<std::size_t>(value < bracket.first);
    within += static_cast<std::size_t>(value >= bracket.first) & static_cast<std::size_t>(value <= bracket.second);
  }
  if (present == 0) return 0;
  if ((present - 1) / 2 < below || present / 2 >= below + within) return median(column, rows, kEverything, room);
  double* middle = room.data() + (present / 2 - below);
  std::nth_element(room.data(), middle, room.data() + within);
  return present % 2 == 1 ? *middle : (*middle + *std::max_element(room.data(), middle)) / 2;
}

}  // namespace

void Input::read(std::span<double> values, const Table& table, std::span<const Index> rows) const {
  if (feature != nullptr) {
    std::ranges::transform(rows, values.begin(), [&](Index row) { return unscaled(cells_of(table, row)); });
    return;
  }
  const double* cells = table.columns[column].values.data();
  for (std::size_t i = 0; i < rows.size(); ++i) values[i] = encoded(cells[rows[i]]);
}

std::vector<Input> inputs_from_columns(const Table& table, std::span<const Index> columns,
                                       std::span<const Index> train) {
  std::vector<Input> inputs;
  std::vector<double> room(train.size());
  for (const Index index : columns) {
    const Column& column = table.columns[index];
    if (!column.categorical()) {
      const double fill = median(column, train, bracket_median(column, train), room);
      inputs.push_back({.name = column.name, .column = index, .fill = fill, .scaler = {}});
      continue;
    }
    std::vector<bool> seen(column.labels.size());
    for (const Index row : train) {
      if (!std::isnan(column.values[row])) seen[static_cast<std::size_t>(column.values[row])] = true;
    }
    for (const int category : label_order(column.labels)) {
      if (!seen[category]) continue;
      inputs.push_back(
          {.name = column.name + " = " + column.labels[category], .column = index, .category = category, .scaler = {}});
    }
  }
  return inputs;
}

std::vector<Input> inputs_from_features(const std::vector<std::string>& ids) {
  std::vector<Input> inputs;
  for (const Feature& feature : features()) {
    if (std::ranges::contains(ids, feature.id)) {
      inputs.push_back({.name = std::string(feature.id), .feature = &feature, .scaler = {}});
    }
  }
  return inputs;
}

void standardize(std::span<Input> inputs, const Table& table, std::span<const Index> train) {
  std::vector<double> values(train.size());
  for (Input& input : inputs) {
    if (input.category >= 0) continue;
    input.read(values, table, train);
    input.scaler = Scaler::fit(values);
  }
}

}  // namespace mlp
