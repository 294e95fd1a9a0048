#include "data/dataset.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "kernels/gather.hpp"

namespace mlp {
namespace {

Index count_outputs(const Targets& targets, Coding coding) {
  if (targets.task != Task::kClassification) return std::ssize(targets.names);
  return targets.classes.size() == 2 && !coding.unit_for_each_class ? 1 : std::ssize(targets.classes);
}

/// The named columns, or all usable ones, in the table's order.
std::vector<Index> input_columns(const Table& table, const Targets& targets, const std::vector<std::string>& names) {
  std::vector<bool> chosen(table.columns.size(), names.empty());
  for (const std::string& name : names) {
    const Index index = table.find(name, "data.inputs");
    if (table.columns[index].ignored())
      throw Refusal("data.inputs", in_quotes(name) + " is set aside; give it a type to use it");
    chosen[index] = true;
  }
  for (const Index index : targets.columns) {
    if (chosen[index] && !names.empty()) {
      throw Refusal("data.inputs", in_quotes(table.columns[index].name) + " is the target, so it cannot be an input");
    }
    chosen[index] = false;
  }
  std::vector<Index> columns;
  for (Index index = 0; index < std::ssize(chosen); ++index) {
    if (chosen[index] && !table.columns[index].ignored()) columns.push_back(index);
  }
  return columns;
}

[[noreturn, gnu::noinline]] void refuse_too_large(const std::string& name, Index row) {
  throw Refusal("data", in_quotes(name) + " in row " + with_commas(row + 1) + " is too large to compute with");
}

void check_finite(float value, const std::string& name, Index row) {
  if (!std::isfinite(value)) refuse_too_large(name, row);
}

/// Not inlined: a browser swaps in optimised code only between calls, and this is called often.
[[gnu::noinline]] void write_scaled(Matrix prepared, Index column, Index row, const Input& input,
                                    std::span<const double> values) {
  const Scaler scaler = input.scaler;
  for (const double value : values) {
    check_finite(prepared(row, column) = scaler.scale(value), input.name, row);
    ++row;
  }
}

}  // namespace

Dataset::Dataset(std::shared_ptr<const Table> source, const DataSpec& spec, bool hand_made, Coding target_coding,
                 const Random& random)
    : table(std::move(source)),
      targets(read_targets(*table, spec.target, spec.task)),
      coding(target_coding),
      outputs_(count_outputs(targets, coding)) {
  split_rows(spec, random);
  if (!table->images) choose_inputs(spec, hand_made);
  if (table->images) pixel_changes = PixelChanges(table->images->side, spec, random.fork(Stream::kData));
  if (table->images && pixel_changes.any()) changed_pixels_ = pixel_changes.applied_to(*table->images);
  const std::int64_t values = std::int64_t{table->rows()} * (std::ssize(inputs) + outputs_);
  if (values > limits::kDataValues) {
    throw Refusal("data", with_commas(table->rows()) + " rows of " + with_commas(std::ssize(inputs)) + " inputs and " +
                              with_commas(outputs_) + " outputs are more than the limit of " +
                              with_commas(limits::kDataValues) + " values");
  }
  if (spec.standardize) standardize(inputs, *table, split.train.rows);
  prepare_inputs();
  prepare_targets(spec.standardize_target);
}

void Dataset::split_rows(const DataSpec& spec, const Random& random) {
  std::vector<int> strata(table->rows());
  for (Index row = 0; row < table->rows(); ++row) {
    const std::span<const double> values(&targets.values(row, 0), targets.names.size());
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
      strata[row] = -1;
    } else if (targets.task == Task::kClassification) {
      strata[row] = static_cast<int>(values[0]);
    }
  }
  if (table->images) {
    split = split_at_end(strata, table->images->held_out, random);
  } else if (spec.text_seed.empty()) {
    split = split_by_share(strata, spec.validation, spec.test, random);
  } else {
    split = split_in_order(strata, spec.samples, spec.validation, spec.test, random);
  }
  if (table->rows() > 0 && split.train.size() == 0) throw Refusal("data.target", "no row has a value to predict");
}

void Dataset::choose_inputs(const DataSpec& spec, bool hand_made) {
  inputs = hand_made ? inputs_from_features(spec.inputs)
                     : inputs_from_columns(*table, input_columns(*table, targets, spec.inputs), split.train.rows);
  if (inputs.empty()) throw Refusal("data.inputs", "there is no column left to learn from");
}

void Dataset::prepare_inputs() {
  prepared_inputs_ = zeros(table->rows(), padded(std::ssize(inputs)));
  // The table is stored by column and the result by row. A band of rows at a time keeps both in the cache.
  constexpr Index kBand = 128;
  const Matrix prepared{prepared_inputs_.data(), table->rows(), std::ssize(inputs)};
  std::array<Index, kBand> band{};
  std::array<double, kBand> values{};
  for (Index first = 0; first < prepared.rows; first += kBand) {
    const auto rows = std::span(band).first(std::min(kBand, prepared.rows - first));
    std::iota(rows.begin(), rows.end(), first);
    for (Index i = 0; i < prepared.columns; ++i) {
      inputs[i].read(values, *table, rows);
      write_scaled(prepared, i, first, inputs[i], std::span(values).first(rows.size()));
    }
  }
}

void Dataset::prepare_targets(bool standardize_target) {
  if (targets.task == Task::kRegression) target_scalers.resize(outputs_);
  std::vector<double> values(split.train.size());
  for (std::size_t k = 0; standardize_target && k < target_scalers.size(); ++k) {
    std::ranges::transform(split.train.rows, values.data(), [&](Index row) { return targets.values(row, k); });
    target_scalers[k] = Scaler::fit(values);
  }

  const bool one_hot = targets.task == Task::kClassification && outputs_ > 1;
  prepared_targets_ = zeros(table->rows(), padded(outputs_));
  for (Index row = 0; row < table->rows(); ++row) {
    for (Index k = 0; k < outputs_; ++k) {
      const double value = targets.values(row, one_hot ? 0 : k);
      if (targets.task != Task::kRegression) {
        prepared_targets_(row, k) = value == (one_hot ? static_cast<double>(k) : 1) ? 1 : coding.no;
      } else if (!std::isnan(value)) {
        check_finite(prepared_targets_(row, k) = target_scalers[k].scale(value), targets.names[k], row);
      }
    }
  }
}

void Dataset::gather_inputs(Matrix batch, std::span<const Index> rows) const {
  if (table->images) return gather_pixels(batch, pixel_changes.any() ? changed_pixels_ : table->images->pixels, rows);
  gather(batch, {prepared_inputs_.data(), table->rows(), input_count()}, rows);
}

void Dataset::gather_targets(Matrix batch, std::span<const Index> rows) const {
  gather(batch, {prepared_targets_.data(), table->rows(), outputs_}, rows);
}

}  // namespace mlp
