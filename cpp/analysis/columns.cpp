#include "analysis/columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

namespace mlp {
namespace {

ColumnProfile profile(const Column& column) {
  constexpr double kBins = 24;
  if (column.ignored()) return {};
  ColumnProfile result{INFINITY, -INFINITY, {}, column.labels, {}};
  const bool categorical = column.categorical();
  bool whole = true;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    result.low = std::min(result.low, value);
    result.high = std::max(result.high, value);
    whole = whole && value == std::floor(value);
  }
  if (result.low > result.high) return {};
  // Labels, and whole numbers that are few, have a bin each.
  const double range = result.high - result.low;
  const double bins = categorical || (whole && range < kBins) ? range + 1 : kBins;
  result.counts.resize(std::max(static_cast<std::size_t>(bins), column.labels.size()));
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    const double bin = categorical ? value : std::min(bins - 1, (value - result.low) / range * bins);
    ++result.counts[static_cast<std::size_t>(bin)];
  }
  return result;
}

/// Pairs of a value and its place in `rows`, in order. Missing values come last.
std::vector<std::pair<double, Index>> sorted(const Column& column, std::span<const Index> rows) {
  std::vector<std::pair<double, Index>> order;
  for (const Index row : rows) {
    order.emplace_back(std::isnan(column.values[row]) ? INFINITY : column.values[row], std::ssize(order));
  }
  std::ranges::sort(order);
  return order;
}

/// How far apart two rows' targets are: 0 or 1 for classes, and for numbers the squared difference of their ranks.
class TargetDistance {
 public:
  TargetDistance(const Column& target, std::span<const Index> rows, bool classes)
      : classes_(classes), ranks_(rows.size()) {
    const auto order = sorted(target, rows);
    const auto count = static_cast<double>(order.size());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
      while (end < order.size() && order[end].first == order[first].first) ++end;
      const double rank = static_cast<double>(first + end) / 2 / count;  // ties share one
      const double share = static_cast<double>(end - first) / count;
      for (std::size_t i = first; i < end; ++i) ranks_[order[i].second] = rank;
      by_chance += classes ? share * (1 - share) : 2 * share * (rank - 0.5) * (rank - 0.5);
      variety += count * share * (1 - share);
      ++values;
    }
  }

  double operator()(Index a, Index b) const {
    const double difference = ranks_[a] - ranks_[b];
    return classes_ ? (difference != 0 ? 1 : 0) : difference * difference;
  }

  double by_chance = 0;  // the mean distance between two rows drawn at random
  double variety = 0;    // how many rows would differ from a random other one
  double values = 0;     // different ones

 private:
  bool classes_;
  std::vector<double> ranks_;
};

/// Sorts the rows by the column, and asks whether neighbours then have nearly the same target. That finds a copy, any
/// smooth function, a threshold and a renamed label alike. The idea is that of Chatterjee's ξ (arXiv:1909.10140).
bool determines(const Column& column, std::span<const Index> rows, const TargetDistance& distance, bool classes) {
  constexpr double kLeastVariety = 15;
  constexpr double kMostUnexplained = 0.02;
  if (distance.variety < kLeastVariety) return false;
  const auto order = sorted(column, rows);
  const auto tied = [&](std::size_t i) { return i > 0 && i < order.size() && order[i - 1].first == order[i].first; };
  double total = 0;
  double pairs = 0;
  double unavoidable = classes ? distance.values - 1 : 0;  // changes of class, even along a perfect column
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (!tied(i) && tied(i - 1) && tied(i + 1)) {
      unavoidable = 0;  // the border between two groups says nothing, and is where such a change would be
      continue;
    }
    total += distance(order[i - 1].second, order[i].second);
    ++pairs;
  }
  if (pairs - unavoidable < kLeastVariety) return false;  // classes that hardly repeat are in order along any column
  return total - unavoidable < kMostUnexplained * (pairs - unavoidable) * distance.by_chance;
}

}  // namespace

std::vector<ColumnProfile> profile_columns(const Dataset& data) {
  constexpr Index kSampleRows = 2000;
  const std::vector<Column>& columns = data.table->columns;
  std::vector<ColumnProfile> profiles;
  profiles.reserve(columns.size());
  for (const Column& column : columns) profiles.push_back(profile(column));

  std::vector<bool> is_input(columns.size());
  for (const Input& input : data.inputs) is_input[input.column] = true;
  // Shuffled, or a file that is sorted by its target would make neighbours alike in any column with ties.
  const auto rows = std::span(data.split.train.shuffled).first(std::min(kSampleRows, data.split.train.size()));
  const bool classes = data.targets.task != Task::kRegression;
  for (const Index target : data.targets.columns) {
    const TargetDistance distance(columns[target], rows, classes);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (is_input[i] && determines(columns[i], rows, distance, classes)) {
        profiles[i].gives_away.push_back(columns[target].name);
      }
    }
  }
  return profiles;
}

PreparedRow prepared_row(const Dataset& data, Index row) {
  if (row < 0 || row >= data.table->rows()) throw std::out_of_range("no such row");
  PreparedRow result{"", std::vector<std::vector<float>>(data.table->columns.size())};
  if (std::ranges::binary_search(data.split.train.rows, row)) result.part = "train";
  if (std::ranges::binary_search(data.split.validation.rows, row)) result.part = "validation";
  if (std::ranges::binary_search(data.split.test.rows, row)) result.part = "test";
  if (result.part.empty()) return result;

  for (const Input& input : data.inputs) result.values[input.column].push_back(input(cells_of(*data.table, row)));
  Buffer buffer(data.output_count(), 1);
  const Matrix targets = buffer.view(1);
  data.gather_targets(targets, std::array{row});
  for (Index k = 0; k < targets.rows; ++k) {
    result.values[data.targets.columns[data.targets.task == Task::kClassification ? 0 : k]].push_back(targets(k, 0));
  }
  return result;
}

}  // namespace mlp
