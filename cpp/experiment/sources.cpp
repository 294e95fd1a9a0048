#include "experiment/sources.hpp"

#include <algorithm>

#include "core/lookup.hpp"
#include "data/generators.hpp"

namespace mlp {

bool Source::takes(std::string_view option) const {
  if (option == "source") return true;
  if (option == "file") return id == "table";
  if (option == "validation" || option == "test" || option.starts_with("standardize")) return id != "mnist";
  if (option == "textSeed") return group == "classes" || group == "regression";
  return std::ranges::contains(options, option);
}

std::span<const Source> sources() {
  namespace make = generators;
  using Options = std::vector<std::string_view>;
  static const Options kPlane{"samples", "noise", "inputs", "points"};
  static const Options kTable{"target", "task", "inputs", "missing", "types"};
  // clang-format off
  static const std::vector<Source> kSources{
      {"circle", "Rings", "classes", "One class inside the other", make::circle, kPlane,
       R"({"network": {"hidden": [{"width": 4, "activation": "tanh"}]},
           "training": {"learningRate": 0.03, "epochs": 40}})"},
      {"xor", "XOR", "classes", "Opposite corners belong together", make::exclusive_or, kPlane,
       R"({"network": {"hidden": [{"width": 6, "activation": "relu"}]},
           "training": {"learningRate": 0.03, "epochs": 40}})"},
      {"gauss", "Clusters", "classes", "Two clouds that one line separates", make::gauss, kPlane,
       R"({"network": {"hidden": [{"width": 2, "activation": "tanh"}]},
           "training": {"learningRate": 0.03, "epochs": 20}})"},
      {"spiral", "Spiral", "classes", "Arms wound around each other", make::spiral,
       {"samples", "noise", "classes", "inputs", "points"},
       R"({"data": {"noise": 0.1},
           "network": {"hidden": [{"width": 16, "activation": "tanh"}, {"width": 16, "activation": "tanh"}]},
           "training": {"epochs": 200}})"},
      {"moons", "Moons", "classes", "Two crescents, hooked together", make::moons, kPlane,
       R"({"data": {"noise": 0.1},
           "network": {"hidden": [{"width": 6, "activation": "tanh"}]},
           "training": {"learningRate": 0.03, "epochs": 80}})"},
      {"checkerboard", "Checkerboard", "classes", "Sixteen squares", make::checkerboard, kPlane,
       R"({"data": {"samples": 1000},
           "network": {"hidden": [{"width": 24, "activation": "tanh"}, {"width": 16, "activation": "tanh"}]},
           "training": {"epochs": 200}})"},
      {"plane", "Slope", "regression", "A value that rises evenly", make::plane, kPlane,
       R"({"data": {"samples": 1200},
           "network": {"hidden": [{"width": 3, "activation": "tanh"}]},
           "training": {"epochs": 30}})"},
      {"bumps", "Bumps", "regression", "Three hills and three hollows", make::bumps, kPlane,
       R"({"data": {"samples": 1200},
           "network": {"hidden": [{"width": 16, "activation": "tanh"}, {"width": 16, "activation": "tanh"}]},
           "training": {"epochs": 150}})"},
      // PyTorch's initialiser draws biases too. With zeros, every neuron would start by bending at x = 0.
      {"curve", "Curve", "curve", "One input, one output", make::curve, {"samples", "noise", "shape", "points"},
       R"({"data": {"samples": 200, "noise": 0.05, "dimensions": 1},
           "network": {"hidden": [{"width": 8, "activation": "tanh"}], "init": "pytorch"},
           "training": {"learningRate": 0.03, "epochs": 600}})"},
      {"blobs", "Blobs", "generated", "Clouds in many dimensions", make::blobs,
       {"samples", "noise", "classes", "dimensions", "separation", "inputs"},
       R"({"data": {"samples": 512, "noise": 1, "dimensions": 20},
           "network": {"hidden": [{"width": 64}, {"width": 64}]},
           "training": {"batchSize": "full"}})"},
      {"linear", "Linear", "generated", "A weighted sum of the inputs", make::linear,
       {"samples", "noise", "dimensions", "outputs", "inputs"},
       R"({"data": {"samples": 1000, "noise": 0.2, "dimensions": 8, "standardizeTarget": true},
           "network": {"hidden": [{"width": 32}]},
           "training": {"batchSize": "full"}})"},
      {"regions", "Regions", "generated", "Overlapping discs, each a label", make::regions,
       {"samples", "noise", "dimensions", "outputs", "inputs"},
       R"({"data": {"samples": 800, "outputs": 3},
           "network": {"hidden": [{"width": 12, "activation": "tanh"}]},
           "training": {"learningRate": 0.03, "epochs": 100}})"},
      {"spectra", "Spectra", "generated", "Three noisy bands, two classes that overlap", make::spectra,
       {"samples", "noise", "inputs"},
       R"({"data": {"samples": 120, "noise": 0.5, "dimensions": 3},
           "network": {"hidden": [{"width": 10, "activation": "tanh"}]},
           "training": {"batchSize": "full"}})"},
      {"penguins", "Penguins", "real", "Tell three species apart by their measurements", nullptr, kTable,
       R"({"data": {"target": "species"}, "network": {"hidden": [{"width": 8}]},
           "training": {"learningRate": 0.01, "batchSize": 32, "epochs": 50}})"},
      {"iris", "Iris", "real", "Tell three flowers apart by petal and sepal", nullptr, kTable,
       R"({"data": {"target": "species"}, "network": {"hidden": [{"width": 8}]},
           "training": {"learningRate": 0.01, "batchSize": 32, "epochs": 100}})"},
      {"cars", "Cars", "real", "Predict fuel economy", nullptr, kTable,
       R"json({"data": {"target": "economy (mpg)"}, "network": {"hidden": [{"width": 16}]},
           "training": {"learningRate": 0.01, "batchSize": 32, "epochs": 100}})json"},
      {"diamonds", "Diamonds", "real", "Predict the price of a stone", nullptr, kTable,
       R"({"data": {"target": "price"}, "network": {"hidden": [{"width": 32}]},
           "training": {"learningRate": 0.003, "batchSize": 128, "epochs": 20}})"},
      {"mnist", "Digits", "real", "Read handwritten digits", nullptr, {"shift", "shufflePixels"},
       R"({"data": {"target": "digit", "standardize": false, "standardizeTarget": false},
           "network": {"hidden": [{"width": 128}]},
           "training": {"learningRate": 0.002, "batchSize": 64, "epochs": 4}})"},
      {"drawn", "Draw your own", "own", "Paint points or a curve", make::blank, {"dimensions", "task", "inputs", "points"},
       R"({"network": {"hidden": [{"width": 8, "activation": "tanh"}, {"width": 8, "activation": "tanh"}]},
           "training": {"epochs": 500}})"},
      {"table", "Your table", "own", "A spreadsheet of your own", nullptr, kTable,
       R"({"network": {"hidden": [{"width": 32}]}, "training": {"learningRate": 0.003}})"},
  };
  // clang-format on
  return kSources;
}

bool has_features(const DataSpec& data) {
  return lookup(sources(), data.source).generator != nullptr && data.dimensions == 2;
}

void suit_training_to(const Table& table, TrainingSpec& training) {
  constexpr int kUpdates = 2000;
  const auto rows = static_cast<int>(std::max<Index>(table.rows(), 1));
  training.batch_size = rows > 2000 ? 128 : 32;
  training.epochs = std::clamp(kUpdates * training.batch_size / rows, 5, 100);
}

}  // namespace mlp
