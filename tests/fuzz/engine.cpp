// libFuzzer's target: everything that the engine takes from outside. An input is a document, a zero byte, and bytes
// that decide the table, the images, the weights and what is then done to the run. Anything but a refusal or an answer
// is a finding, exceptions included: the calls are all ones that the page could make.

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "analysis/baselines.hpp"
#include "analysis/columns.hpp"
#include "analysis/description.hpp"
#include "analysis/diagnoses.hpp"
#include "analysis/examples.hpp"
#include "analysis/geometry.hpp"
#include "analysis/images.hpp"
#include "analysis/judging.hpp"
#include "analysis/pictures.hpp"
#include "analysis/preparation.hpp"
#include "analysis/statistics.hpp"
#include "analysis/trace.hpp"
#include "bindings/session.hpp"

namespace mlp {
namespace {

void require(bool met, const char* promise) {
  if (!met) throw std::logic_error(promise);
}

class Choices : public FuzzedDataProvider {
 public:
  using FuzzedDataProvider::FuzzedDataProvider;

  Index below(Index limit) { return ConsumeIntegralInRange<Index>(0, limit - 1); }

  /// Finite or missing, as the table reader gives them.
  double cell() {
    constexpr std::array<double, 10> kAwkward{NAN, -0.0, 1e-320, 1e-40, 0.5, -1, 1e19, 3e38, 1.7e308, -1.7e308};
    const Index pick = below(256) - 240;
    return pick >= 0 && pick < std::ssize(kAwkward) ? kAwkward.at(pick) : static_cast<double>((pick + 240) % 13);
  }
};

/// Columns a, b, c…
Table any_table(Choices& choices) {
  Table table;
  const Index rows = choices.below(24);
  table.columns.resize(choices.below(6));
  for (char name = 'a'; Column& column : table.columns) {
    column.name = name++;
    column.type = choices.PickValueInArray({"numeric", "numeric", "categorical", "date", "ignored"});
    for (Index count = column.categorical() ? choices.below(5) : 0; count > 0; --count) {
      column.labels.push_back(std::to_string(count) + std::string(choices.below(2), 'x'));
    }
    for (Index row = 0; row < rows; ++row) {
      const Index code = column.categorical() ? choices.below(std::ssize(column.labels) + 1) - 1 : 0;
      column.values.push_back(column.categorical() ? (code < 0 ? NAN : static_cast<double>(code)) : choices.cell());
    }
  }
  return table;
}

Table any_images(Choices& choices) {
  const Index rows = choices.below(12);
  Images images{kLanes * (1 + choices.below(2)), {}, choices.below(rows + 1)};
  Column digits{"digit", "categorical", {}, {"0", "1", "2"}};
  for (Index row = 0; row < rows; ++row) digits.values.push_back(static_cast<double>(choices.below(3)));
  images.pixels = choices.ConsumeBytes<std::uint8_t>(rows * images.side * images.side);
  images.pixels.resize(rows * images.side * images.side);
  return {{digits}, images};
}

/// The run's own weights, with one thing changed.
std::vector<Tensor> any_weights(const Run& run, Choices& choices) {
  std::vector<Tensor> tensors;
  for (const Parameter& parameter : run.network().parameters().list())
    tensors.push_back(to_tensor(parameter, parameter.value));
  Tensor& tensor = tensors[choices.below(std::ssize(tensors))];
  tensor.values[choices.below(std::ssize(tensor.values))] = std::bit_cast<float>(choices.ConsumeIntegral<unsigned>());
  const Index damage = choices.below(8);
  if (damage == 1) tensor.name = choices.ConsumeRandomLengthString(12);
  if (damage == 2) tensor.shape.back() = choices.ConsumeIntegral<int>();
  if (damage == 3) tensor.values.pop_back();
  if (damage == 4) tensors.pop_back();
  return tensors;
}

/// So that an input takes milliseconds. tests/web/sizes.test.ts tries the large sizes, in 32 bits.
void shrink(Experiment& experiment) {
  DataSpec& data = experiment.data;
  const auto cap = [](int& size, int most) { size = size > most ? most - size % (most / 2) : size; };
  cap(data.samples, 40);
  cap(data.dimensions, 8);
  cap(data.outputs, 8);
  for (LayerSpec& layer : experiment.network.hidden) cap(layer.width, 12);
}

void look_at_the_data(const Run& run, Choices& choices) {
  const Dataset& data = run.data();
  profile_columns(data);
  preparation(run);
  examples(run);
  if (data.table->rows() == 0) return;
  const Index row = choices.below(data.table->rows());
  prepared_row(data, row);
  probe_row(run, row);
  std::vector<std::vector<double>> columns;
  for (const Column& column : rows_of(*data.table, std::array{row}).columns)
    columns.push_back({column.values[0], column.categorical() ? NAN : choices.cell()});
  if (!data.table->images) predict(run, columns);
}

void look_at_the_neurons(const Run& run, Choices& choices) {
  const Description description = describe(run);
  const Index stage = choices.below(std::ssize(description.stages));
  const std::array units{Units{stage, 0, description.stages[stage].width}};
  histograms(run, units, 4);
  strongest_rows(run, stage, 0, 3);
  if (description.view != "table") {
    pictures(run, units, description.bounds, 3);
    contributions(run, description.bounds, 3);
    probe_point(run, std::array{choices.cell(), choices.cell()});
  }
  if (description.image_side == 0) return;
  Stroke stroke(choices.below(7));
  for (float& coordinate : stroke) coordinate = choices.ConsumeFloatingPoint<float>();
  probe_drawing(run, std::array{stroke});
}

void look_inside(const Run& run, Choices& choices) {
  layer_statistics(run);
  morph(run);
  collapse(run);
  if (run.data().split.train.size() == 0) return;
  const TraceRequest request{choices.below(50) - 1, choices.ConsumeBool(), !choices.ConsumeBool(), choices.below(3)};
  trace(run, request);
  follow_parameter(run, request, run.network().columns().front().linear->weight.name, 0, 0.01F);
}

void look_at_the_results(const Run& run, Choices& choices) {
  const Part& part = run.data().split.named(choices.PickValueInArray({"train", "validation", "test"}));
  diagnose(run);
  predictions(run);
  confusion(run, part);
  judge(run, part, 30, 3);
}

void handle(Session& session, Experiment experiment, Choices& choices) {
  Run& run = session.run();
  switch (choices.below(10)) {
    case 0:
      return run.advance(choices.below(40));
    case 1:
      return run.rewind(choices.below(80));
    case 2:
      return look_at_the_data(run, choices);
    case 3:
      return look_at_the_neurons(run, choices);
    case 4:
      return look_inside(run, choices);
    case 5:
      return look_at_the_results(run, choices);
    case 6:
      baseline(run.setup(), choices.PickValueInArray({"constant", "linear", "forest"}));
      return;
    case 7:
      session.open(write_experiment(experiment), any_weights(run, choices));
      return;
    default:
      experiment.training.epochs = static_cast<int>(choices.below(40));
      experiment.edits.push_back({choices.below(40), choices.ConsumeBool() ? "0.weight" : "", 0, choices.cell()});
      session.open(write_experiment(experiment), session.starting_weights());
  }
}

void try_input(std::string_view input) {
  const std::string_view document = input.substr(0, input.find('\0'));
  auto [experiment, problems] = read_experiment(document);
  if (!problems.empty() && problems.front().path.empty()) return;  // not JSON, which leaves only the defaults
  const Reading again = read_experiment(write_experiment(experiment));
  require(again.problems.empty() && again.experiment == experiment, "what is written reads back as it was");

  Choices choices(reinterpret_cast<const std::uint8_t*>(input.data()) + document.size(),
                  input.size() - document.size());
  Session session;
  session.set_table(experiment.data.source,
                    experiment.data.source == "mnist" ? any_images(choices) : any_table(choices));
  shrink(experiment);
  if (!session.open(write_experiment(experiment), {}).problems.empty()) return;
  session.run().advance(3);
  for (int calls = 0; calls < 6 && choices.remaining_bytes() > 0; ++calls) handle(session, experiment, choices);
  const auto finite = [](float value) { return std::isfinite(value); };
  for (const Parameter& parameter : session.run().network().parameters().list()) {
    require(session.run().status() == Run::Status::kTraining ||
                std::ranges::all_of(to_tensor(parameter, parameter.value).values, finite),
            "a run ends on finite weights");
  }
}

}  // namespace
}  // namespace mlp

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  mlp::try_input({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
