#include "experiment/fields.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "data/generators.hpp"
#include "experiment/sources.hpp"
#include "nn/activations.hpp"
#include "nn/initializers.hpp"
#include "nn/losses.hpp"
#include "optim/schedules.hpp"

namespace mlp {
namespace {

constexpr double kLargestWhole = 9007199254740991;  // that JavaScript holds exactly
constexpr double kLargestRate = 1e6;                // far past divergence, which students cause on purpose

Field choice(std::string_view key, std::string_view label, std::string& value, std::vector<Choice> choices) {
  return {key, label, &value, 0, 0, std::move(choices)};
}

std::string kind_of(const Field& field) {
  constexpr std::array kKinds{"integer", "integer", "number", "flag", "choice"};
  return kKinds.at(field.value.index());
}

std::string number_text(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) <= kLargestWhole;
  return whole ? with_commas(static_cast<std::int64_t>(value)) : Json(value).dump();
}

}  // namespace

bool Field::read(const Json& given) const {
  const bool chosen = given.is_string() && std::ranges::contains(choices, given.get<std::string>(), &Choice::id);
  return std::visit(
      [&]<class T>(T* target) {
        if constexpr (std::is_same_v<T, std::string>) {
          if (!chosen) return false;
          *target = given.get<std::string>();
        } else if constexpr (std::is_same_v<T, bool>) {
          if (!given.is_boolean()) return false;
          *target = given.get<bool>();
        } else if (chosen) {
          *target = 0;
        } else {
          const double number = given.is_number() ? given.get<double>() : NAN;
          if (!(number >= least && number <= most) || (std::is_integral_v<T> && number != std::floor(number)))
            return false;
          *target = static_cast<T>(number + 0.0);  // + 0.0 turns −0 into 0, as a link would
        }
        return true;
      },
      value);
}

Json Field::write() const {
  const Json written = std::visit([](const auto* source) { return Json(*source); }, value);
  return written == 0 && !choices.empty() ? Json(choices.front().id) : written;
}

std::string Field::allowed() const {
  const std::string kind = kind_of(*this);
  const std::string words = listed(choices, [](const Choice& choice) { return choice.id; });
  if (kind == "flag") return "true or false";
  if (kind == "choice") return "one of " + words;
  return std::string(kind == "integer" ? "a whole number" : "a number") + " from " + number_text(least) + " to " +
         number_text(most) + (words.empty() ? "" : ", or " + in_quotes(words));
}

Json Field::describe() const {
  Json description;
  description["label"] = label;
  description["kind"] = kind_of(*this);
  description["default"] = write();
  if (most > least) {
    description["min"] = least;
    description["max"] = most;
  }
  for (const Choice& choice : choices) description["choices"].push_back({{"id", choice.id}, {"label", choice.label}});
  return description;
}

std::vector<Field> fields(Experiment& experiment) {
  return {
      {"seed", "Seed", &experiment.seed, 0, kLargestWhole},
      {"initSeed", "Random start", &experiment.init_seed, 0, kLargestWhole},
  };
}

std::vector<Field> fields(DataSpec& data) {
  const std::string_view group = lookup(sources(), data.source).group;
  const bool on_plane = group == "classes" || group == "regression";
  const bool any_noise = !data.text_seed.empty();  // TensorFlow Playground obeys whatever a link says
  const bool drawn = data.source == "drawn";
  const bool regions = data.source == "regions";
  std::vector<Choice> tasks{{"auto", "Automatic"}, {"regression", "Regression"}, {"classification", "Classification"}};
  if (!drawn) tasks.push_back({"multilabel", "Multi-label"});
  return {
      choice("source", "Dataset", data.source, choices_of(sources())),
      {"samples", "Points", &data.samples, 2, limits::kSamples},
      {"noise", "Noise", &data.noise, any_noise ? -1000.0 : 0.0, on_plane && !any_noise ? 1.0 : 1000.0},
      {"classes", "Classes", &data.classes, 2, 10},
      {"dimensions", "Dimensions", &data.dimensions, regions ? 2.0 : 1.0, drawn ? 2.0 : limits::kWidth},
      {"outputs", "Outputs", &data.outputs, 1, regions ? 10.0 : limits::kWidth},
      {"separation", "Separation", &data.separation, 0, 100},
      choice("shape", "Shape", data.shape, choices_of(generators::curve_shapes())),
      choice("task", "Task", data.task, tasks),
      {"validation", "Held out", &data.validation, 0, 0.95},
      {"test", "Kept for the test", &data.test, 0, 0.95},
      {"standardize", "Standardise inputs", &data.standardize},
      {"standardizeTarget", "Standardise target", &data.standardize_target},
      {"shift", "Shift", &data.shift, 0, 8},
      {"shufflePixels", "Shuffle pixels", &data.shuffle_pixels},
  };
}

std::vector<Field> fields(TypeOverride& type) {
  return {choice("type", "Type", type.type,
                 {{"numeric", "Number"}, {"categorical", "Category"}, {"date", "Date"}, {"ignored", "Set aside"}})};
}

std::vector<Field> fields(NetworkSpec& network) {
  return {
      choice("init", "Starting weights", network.init, choices_of(initializers())),
      {"initScale", "Starting scale", &network.init_scale, 0, 1e6},
      choice("output", "Output", network.output, {{"linear", "Linear"}, {"tanh", "tanh"}}),
  };
}

std::vector<Field> fields(LayerSpec& layer) {
  return {
      {"width", "Neurons", &layer.width, 1, limits::kWidth},
      choice("activation", "Activation", layer.activation, choices_of(activations())),
      choice("norm", "Normalisation", layer.norm, {{"none", "None"}, {"batch", "Batch norm"}, {"layer", "Layer norm"}}),
      {"dropout", "Dropout", &layer.dropout, 0, 0.95},
      {"residual", "Residual block", &layer.residual},
  };
}

std::vector<Field> fields(TrainingSpec& training) {
  OptimizerSpec& optimizer = training.optimizer;
  return {
      choice("loss", "Loss", training.loss, choices_of(losses(), {{"auto", "Automatic"}})),
      choice("optimizer", "Optimiser", optimizer.method, choices_of(methods())),
      {"momentum", "Momentum", &optimizer.momentum, 0, 1},
      {"nesterov", "Nesterov", &optimizer.nesterov},
      {"learningRate", "Learning rate", &training.learning_rate, 0, kLargestRate},
      {"epochs", "Epochs", &training.epochs, 0, limits::kEpochs},
      {"shuffle", "Shuffle", &training.shuffle},
      choice("schedule", "Schedule", training.schedule, choices_of(schedules())),
      {"patience", "Patience", &training.patience, 0, limits::kEpochs},
      {"batchSize", "Batch size", &training.batch_size, 1, limits::kSamples, {{"full", "Full"}}},
      {"weightDecay", "Weight decay", &optimizer.weight_decay, 0, 1000},
      {"l1", "L1 penalty", &optimizer.l1, 0, 1000},
      {"l2", "L2 penalty", &optimizer.l2, 0, 1000},
      {"clipNorm", "Clip gradients", &optimizer.clip_norm, 0, 1e9},
  };
}

std::vector<Field> fields(Edit& edit) {
  const Field step{"step", "Step", &edit.step, 0, kLargestWhole};
  if (edit.parameter.empty()) return {step, {"learningRate", "Learning rate", &edit.value, 0, kLargestRate}};
  return {step, {"index", "Index", &edit.index, 0, limits::kParameters}, {"value", "Value", &edit.value, -1e30, 1e30}};
}

}  // namespace mlp
