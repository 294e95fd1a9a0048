#include "analysis/examples.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <stdexcept>

#include "analysis/view.hpp"

namespace mlp {
namespace {

constexpr Index kMostPlotted = 2000;

std::vector<Index> plotted_rows(const Split& split) {
  std::vector<Index> rows;
  for (const Part* part : {&split.train, &split.validation}) {
    const std::span<const Index> sample = part->sample(kMostPlotted);
    rows.insert(rows.end(), sample.begin(), sample.end());
  }
  return rows;
}

/// `values` is neurons × examples.
Histograms count_into_bins(const Array<2>& values, Index bins) {
  float low = INFINITY;
  float high = -INFINITY;
  for (const float value : values.storage()) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) low = high = 0;
  Histograms result{low, high, std::vector<float>(values.shape(0) * bins), std::vector<float>(values.shape(0))};
  const double per_unit = high > low ? static_cast<double>(bins) / (result.high - result.low) : 0;
  const float share = 1 / static_cast<float>(values.shape(1));
  for (std::size_t unit = 0; unit < values.shape(0); ++unit) {
    for (std::size_t i = 0; i < values.shape(1); ++i) {
      const float value = values(unit, i);
      if (!std::isfinite(value)) continue;
      result.shares[unit * bins + std::min(static_cast<Index>((value - result.low) * per_unit), bins - 1)] += share;
      result.means[unit] += value * share;
    }
  }
  return result;
}

}  // namespace

double predicted(const Run& run, ConstMatrix outputs, Index target, Index example) {
  switch (run.data().targets.task) {
    case Task::kClassification:
      return static_cast<double>(run.evaluator().class_of(outputs, example));
    case Task::kMultilabel:
      return run.evaluator().says_yes(outputs(target, example)) ? 1 : 0;
    default:
      return run.data().target_scalers[target].unscale(outputs(target, example));
  }
}

Examples examples(const Run& run) {
  const Dataset& data = run.data();
  const std::vector<Index> rows = plotted_rows(data.split);
  Examples result;
  result.count = std::ssize(rows);
  result.rows.assign(rows.begin(), rows.end());
  result.held_out.resize(data.split.train.sample(kMostPlotted).size(), 0);
  result.held_out.resize(rows.size(), 1);
  const std::vector<Index> axes = axes_of(run.setup());
  for (const Index axis : axes) {
    for (const Index row : rows) result.coordinates.push_back(data.table->columns[axis].values[row]);
  }
  for (std::size_t i = 0; axes.empty() && i < std::min<std::size_t>(2, data.inputs.size()); ++i) {
    for (const Index row : rows) result.coordinates.push_back(data.inputs[i](cells_of(*data.table, row)));
  }
  for (std::size_t target = 0; target < data.targets.names.size(); ++target) {
    for (const Index row : rows) result.targets.push_back(data.targets.values(row, target));
  }
  return result;
}

std::vector<double> predictions(const Run& run) {
  const std::vector<Index> rows = plotted_rows(run.data().split);
  const Index targets = std::ssize(run.data().targets.names);
  std::vector<double> result(targets * rows.size());
  run.evaluator().for_each_chunk(rows, [&](Index first, const Batch& /*batch*/, ConstMatrix outputs) {
    for (Index k = 0; k < targets; ++k) {
      for (Index i = 0; i < outputs.columns; ++i) result[k * rows.size() + first + i] = predicted(run, outputs, k, i);
    }
  });
  return result;
}

std::vector<std::int32_t> confusion(const Run& run, const Part& part) {
  const Targets& targets = run.data().targets;
  if (targets.task == Task::kRegression) return {};
  const Index side = targets.task == Task::kClassification ? std::ssize(targets.classes) : 2;
  std::vector<std::int32_t> counts(targets.names.size() * side * side);
  run.evaluator().for_each_chunk(part.rows, [&](Index first, const Batch& /*batch*/, ConstMatrix outputs) {
    for (Index k = 0; k < std::ssize(targets.names); ++k) {
      for (Index i = 0; i < outputs.columns; ++i) {
        const auto actual = static_cast<Index>(targets.values(part.rows[first + i], k));
        ++counts[(k * side + actual) * side + static_cast<Index>(predicted(run, outputs, k, i))];
      }
    }
  });
  return counts;
}

std::vector<Histograms> histograms(const Run& run, std::span<const Units> requests, Index bins) {
  constexpr Index kMostBins = 1024;
  if (bins < 1 || bins > kMostBins) throw std::out_of_range("no such number of bins");
  const std::span<const Index> rows = run.data().split.train.sample(Evaluator::kSampleRows);
  StageReader stages(run);
  std::vector<Array<2>> values;
  for (const Units& units : requests) {
    stages.check(units);
    values.push_back(zeros(units.count, rows.size()));
  }
  run.evaluator().for_each_chunk(rows, [&](Index first, const Batch& batch, ConstMatrix outputs) {
    stages.note(batch.inputs, outputs);
    for (auto [units, kept] : std::views::zip(requests, values)) {
      for (Index unit = 0; unit < units.count; ++unit) {
        std::ranges::copy(stages[units.stage].row(units.first + unit), &kept(unit, first));
      }
    }
  });
  std::vector<Histograms> results;
  results.reserve(values.size());
  for (const Array<2>& stage : values) results.push_back(count_into_bins(stage, bins));
  return results;
}

std::vector<std::vector<float>> probe_row(const Run& run, Index row) {
  if (row < 0 || row >= run.data().table->rows()) throw std::out_of_range("no such row");
  StageReader stages(run);
  std::vector<std::vector<float>> values;
  run.evaluator().for_each_chunk(std::array{row}, [&](Index /*first*/, const Batch& batch, ConstMatrix outputs) {
    stages.note(batch.inputs, outputs);
    values = stages.example(0);
  });
  return values;
}

}  // namespace mlp
