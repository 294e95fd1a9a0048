#include "analysis/trace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "analysis/rehearsal.hpp"
#include "kernels/elementwise.hpp"
#include "nn/norms.hpp"

namespace mlp {
namespace {

using Kind = Operation::Kind;

bool has_target(const Dataset& data, Index row) {
  if (row < 0 || row >= data.table->rows()) return false;
  const std::span<const double> values(&data.targets.values(row, 0), data.targets.names.size());
  return std::ranges::none_of(values, [](double value) { return std::isnan(value); });
}

/// The step whose batch and dropout masks are used.
Step drawn_step(const Run& run, const TraceRequest& request) { return run.step() + std::max<Index>(request.redraw, 0); }

/// A rehearsal of the step that a request describes.
class TracedStep : public Rehearsal {
 public:
  TracedStep(const Run& run, const TraceRequest& request)
      : Rehearsal(run, run.setup()),
        mode(request.training ? Mode::training_at(drawn_step(run, request)) : Mode::evaluation()) {
    if (run.data().split.train.size() == 0) throw std::out_of_range("there is no example to trace");
    std::ranges::copy(run.optimizer().memory(), trainer().optimizer.memory().begin());

    const std::span<const Index> next = trainer().batches.rows_at(drawn_step(run, request));
    const Index row = has_target(run.data(), request.row) ? request.row : next.front();
    const bool with_mates = request.batch || (mode.training() && run.setup().experiment.network.has_batch_norm());
    rows.assign(next.begin(), with_mates ? next.end() : next.begin() + 1);
    // An example from outside the batch takes the place of its first.
    focus = (std::ranges::find(rows, row) - rows.begin()) % std::ssize(rows);
    rows[focus] = row;
    actual = mode.training() && mode.step == run.step() && std::ranges::equal(rows, next);
  }

  float loss() { return forward(rows, mode); }
  ParameterStore& parameters() { return trainer().network.parameters(); }
  void penalize() { trainer().optimizer.penalize(parameters().weights(), parameters().gradients()); }

  Mode mode;
  std::vector<Index> rows;
  Index focus = 0;
  bool actual = false;
};

std::vector<float> shown(const Trace& trace, ConstMatrix matrix) {
  std::vector<float> values(trace.count * matrix.rows);
  for (Index i = 0; i < std::ssize(values); ++i) values[i] = matrix(i % matrix.rows, trace.first + i / matrix.rows);
  return values;
}

TracedOperation note_forward(TracedStep& step, const Trace& trace, const Operation& operation) {
  constexpr std::array kKinds{"input", "linear", "activation", "batch-norm", "layer-norm", "dropout", "fork", "add"};
  TracedOperation traced;
  traced.kind = kKinds.at(std::to_underlying(operation.kind));
  traced.name = operation.name;
  traced.stage = operation.stage;
  traced.width = operation.output.rows;
  traced.values = shown(trace, operation.output);
  if (operation.kind == Kind::kActivation || (operation.kind == Kind::kDropout && step.mode.training())) {
    traced.slopes = shown(trace, step.slopes(operation));
  }
  if (auto* norm = dynamic_cast<Norm*>(operation.layer)) {
    traced.normalized = shown(trace, norm->normalized());
    for (Index i = 0; i < std::ssize(traced.values); ++i) {
      const Norm::Statistics used = norm->statistics(i % traced.width, trace.first + i / traced.width);
      traced.means.push_back(used.mean);
      traced.spreads.push_back(1 / used.inverse_spread);
    }
  }
  return traced;
}

void note_loss(Trace& trace, const Loss& loss, ConstMatrix outputs, ConstMatrix targets) {
  Buffer scratch(outputs.rows, outputs.columns);
  apply_link(loss.link, scratch.view(outputs.columns), outputs);
  trace.predictions = shown(trace, scratch.view(outputs.columns));
  trace.targets = shown(trace, targets);

  Buffer output(outputs.rows, 1);
  Buffer target(outputs.rows, 1);
  for (Index i = trace.first; i < trace.first + trace.count; ++i) {
    for (Index k = 0; k < outputs.rows; ++k) {
      output.view(1)(k, 0) = outputs(k, i);
      target.view(1)(k, 0) = targets(k, i);
    }
    trace.losses.push_back(loss.evaluate(scratch.view(1), output.view(1), target.view(1)));
  }
}

}  // namespace

Trace trace(const Run& run, const TraceRequest& request) {
  TracedStep step(run, request);
  Trace result;
  result.rows.assign(step.rows.begin(), step.rows.end());
  result.focus = step.focus % Trace::kMostShown;
  result.first = step.focus - result.focus;
  result.count = std::min(Trace::kMostShown, std::ssize(step.rows) - result.first);
  result.actual = step.actual;
  const auto note = [&](std::vector<float> TracedParameter::* field, Matrix Parameter::* part) {
    for (std::size_t i = 0; const Parameter& parameter : step.parameters().list()) {
      result.parameters[i].name = parameter.name;
      result.parameters[i++].*field = to_tensor(parameter, parameter.*part).values;
    }
  };
  result.parameters.resize(step.parameters().list().size());
  note(&TracedParameter::values, &Parameter::value);

  result.loss = result.loss_after = step.loss();
  for (const Operation& operation : step.operations())
    result.operations.push_back(note_forward(step, result, operation));
  note_loss(result, *run.setup().loss, step.operations().back().output, step.targets());
  if (!request.training) return result;

  step.backward([&](std::size_t i, ConstMatrix gradient) { result.operations[i].gradients = shown(result, gradient); });
  note(&TracedParameter::gradients, &Parameter::gradient);
  step.penalize();
  step.trainer().update(run.step(), run.learning_rate());
  note(&TracedParameter::updated, &Parameter::value);
  result.loss_after = step.loss();
  return result;
}

ParameterStory follow_parameter(const Run& run, TraceRequest request, const std::string& name, Index index,
                                float nudge) {
  request.training = true;
  TracedStep step(run, request);
  const Parameter* parameter = step.parameters().find(name);
  if (parameter == nullptr || parameter->kind == Parameter::Kind::kStatistic || index < 0 ||
      index >= parameter->size()) {
    throw std::out_of_range("no such parameter");
  }
  float& value = parameter->at(index);
  const std::span<float> gradients = step.parameters().gradients();
  const auto offset = static_cast<std::size_t>(&value - step.parameters().trained().data());
  const auto memory = [&] {
    std::vector<float> kinds;
    const std::span<float> all = step.trainer().optimizer.memory();
    for (std::size_t i = offset; i < all.size(); i += gradients.size()) kinds.push_back(all[i]);
    return kinds;
  };

  ParameterStory story;
  story.value = value;
  const float above = value = story.value + nudge;
  story.loss_above = step.loss();
  const float below = value = story.value - nudge;
  story.loss_below = step.loss();
  story.measured_slope = (double{story.loss_above} - story.loss_below) / (double{above} - below);
  value = story.value;

  step.loss();
  step.backward([](std::size_t /*operation*/, ConstMatrix /*gradient*/) {});
  story.gradient = gradients[offset];
  step.penalize();
  story.penalized = gradients[offset];
  story.norm = std::sqrt(dot(gradients, gradients));
  story.memory_before = memory();
  step.trainer().update(run.step(), run.learning_rate());
  story.applied = gradients[offset];
  story.memory_after = memory();
  story.updated = value;
  story.examples = std::ssize(step.rows);
  story.rate = run.learning_rate();
  story.number = static_cast<double>(run.step() + 1);
  return story;
}

}  // namespace mlp
