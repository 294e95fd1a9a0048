#include "experiment/sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "experiment/sources.hpp"

namespace mlp {
namespace {

struct DataSize {
  std::int64_t rows;
  std::int64_t training_rows;
  std::int64_t columns;  // of the table, targets included
  std::int64_t targets;
  Index inputs;  // of the network
  Index outputs;
};

void check(std::int64_t size, std::int64_t limit, const char* path, const std::string& what) {
  if (size > limit) throw Refusal(path, what + " may be at most " + with_commas(limit));
}

/// Roughly, and rather too many than too few.
std::int64_t bytes_needed(const NetworkSpec& spec, const DataSize& data, const NetworkSize& network, Index batch) {
  const auto any = [&](auto has) { return std::ranges::any_of(spec.hidden, has) ? 1 : 0; };
  // For each example a unit keeps z, f(z) and a gradient. A norm adds x̂ and its output, dropout a mask and its output.
  const int per_unit = 3 + 2 * any([](const LayerSpec& layer) { return layer.norm != "none"; }) +
                       2 * any([](const LayerSpec& layer) { return layer.dropout > 0; });
  constexpr int kPerParameter = 5;  // its value, start and gradient, and the optimiser's two moments
  const std::int64_t doubles = data.rows * (data.columns + data.targets);
  const std::int64_t floats = data.rows * (padded(data.inputs) + padded(data.outputs)) +
                              kPerParameter * network.parameters + per_unit * network.units * batch;
  return 8 * doubles + 4 * floats;
}

void check_network(const Experiment& experiment, const DataSize& data) {
  const Index batch = experiment.training.rows_in_batch(static_cast<Index>(data.training_rows));
  const NetworkSize size = measure(experiment.network, data.inputs, data.outputs);
  if (size.parameters > limits::kParameters) {
    throw Refusal("network.hidden", "this network has " + with_commas(size.parameters) +
                                        " parameters, and the limit is " + with_commas(limits::kParameters));
  }
  if (size.units * batch > limits::kBatchValues) {
    throw Refusal("training.batchSize", "may be at most " + with_commas(limits::kBatchValues / size.units) +
                                            " for a network of " + with_commas(size.units) + " units");
  }
  const std::int64_t megabytes = bytes_needed(experiment.network, data, size, batch) / 1'000'000;
  if (megabytes > limits::kMegabytes) {
    throw Refusal("", "this experiment needs about " + with_commas(megabytes) + " MB of memory, and the limit is " +
                          with_commas(limits::kMegabytes) + " MB; use less data, fewer neurons or smaller batches");
  }
}

Index count_different(const std::vector<std::string>& names) {
  Index count = 0;
  for (const std::string& name : names) count += &*std::ranges::find(names, name) == &name ? 1 : 0;
  return count;
}

}  // namespace

void check_sizes_to_generate(const Experiment& experiment) {
  const DataSpec& data = experiment.data;
  if (!lookup(sources(), data.source).takes("samples")) return;
  const std::int64_t rows = data.samples;
  const Index inputs = data.inputs.empty() ? data.dimensions : count_different(data.inputs);
  const Index outputs = data.classes > 2 || experiment.training.loss == "cross-entropy" ? data.classes : data.outputs;
  check(rows * std::max<Index>(data.dimensions + data.outputs, inputs + outputs), limits::kDataValues, "data.samples",
        "samples × (dimensions + outputs)");
  check(rows * data.dimensions * data.outputs, limits::kLinearProducts, "data.samples",
        "samples × dimensions × outputs");
  // No size here is more than it will turn out to be: painted points add to them, and the split rounds by under 2 rows.
  const auto training_rows = static_cast<std::int64_t>(data.samples * (1 - data.validation - data.test)) - 2;
  check_network(experiment, {rows, std::max<std::int64_t>(training_rows, 0), data.dimensions + data.outputs,
                             data.outputs, inputs, outputs});
}

void check_sizes_to_prepare(const Experiment& experiment, const Table& table) {
  check(std::int64_t{table.rows()} * std::ssize(experiment.data.target), limits::kDataValues, "data.target",
        "rows × targets");
}

void check_sizes_to_train(const Experiment& experiment, const Dataset& data) {
  check_network(experiment, {data.table->rows(), data.split.train.size(), std::ssize(data.table->columns),
                             std::ssize(data.targets.names), data.input_count(), data.output_count()});
}

}  // namespace mlp
