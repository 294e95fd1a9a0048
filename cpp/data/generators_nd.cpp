#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/lookup.hpp"
#include "data/generators.hpp"

namespace mlp::generators {
namespace {

using std::numbers::pi;

constexpr std::array kCurveShapes{
    CurveShape{"wave", "Wave", [](double x) { return std::sin(2 * x); }},
    CurveShape{"parabola", "Parabola", [](double x) { return x * x / 4 - 1; }},
    CurveShape{"bump", "Bump", [](double x) { return 2 * std::exp(-2 * x * x) - 0.75; }},
    CurveShape{"zigzag", "Zigzag", [](double x) { return std::asin(std::sin(2 * x)) * 2 / pi; }},
    CurveShape{"stairs", "Stairs", [](double x) { return std::floor(x / 1.5) * 0.75 + 0.375; }},
};

/// A normal cloud for each class, around centre(class, dimension).
template <class Centre>
Samples clouds(const DataSpec& spec, RandomSource& random, Centre centre) {
  Samples samples = Samples::classes(spec.dimensions, spec.classes);
  samples.reserve(spec.samples);
  std::vector<double> row(spec.dimensions + 1);
  for (int label = 0; label < spec.classes; ++label) {
    row.back() = label;
    for (int i = 0; i < share_of(spec.samples, label, spec.classes); ++i) {
      for (int d = 0; d < spec.dimensions; ++d) row[d] = centre(label, d) + spec.noise * random.normal();
      samples.add(row);
    }
  }
  return samples;
}

}  // namespace

std::span<const CurveShape> curve_shapes() { return kCurveShapes; }

Samples curve(const DataSpec& spec, RandomSource& random) {
  const CurveShape& shape = lookup(curve_shapes(), spec.shape);
  Samples samples = Samples::values(1);
  for (int i = 0; i < spec.samples; ++i) {
    const double x = random.uniform(-kCurveExtent, kCurveExtent);
    samples.add({x, shape.height(x) + spec.noise * random.normal()});
  }
  return samples;
}

/// The centres stand evenly on a circle, tilted so that two classes sit at ∓separation in every dimension.
Samples blobs(const DataSpec& spec, RandomSource& random) {
  return clouds(spec, random, [&](int label, int dimension) {
    if (spec.dimensions == 1) return spec.separation * (2 * label - spec.classes + 1);
    const double angle = 2 * pi * label / spec.classes;
    return spec.separation * (-std::cos(angle) + (dimension % 2 == 0 ? 1 : -1) * std::sin(angle));
  });
}

Samples spectra(const DataSpec& spec, RandomSource& random) {
  constexpr std::array kMeans{std::array{0.2, 0.8, 0.3}, std::array{0.8, 0.2, 0.7}};
  return clouds(spec, random, [&](int label, int band) { return kMeans.at(label).at(band); });
}

/// y = w · x + noise, for standard normal x. The weights are large on purpose: eight inputs give y a spread of 170.
Samples linear(const DataSpec& spec, RandomSource& random) {
  constexpr double kTypicalWeight = 60;
  std::vector<std::vector<double>> weights(spec.outputs, std::vector<double>(spec.dimensions));
  for (std::vector<double>& w : weights) {
    for (double& value : w) value = random.uniform(0.1, 1);
    const double typical = std::sqrt(std::inner_product(w.begin(), w.end(), w.begin(), 0.0) / spec.dimensions);
    for (double& value : w) value *= kTypicalWeight / typical;
  }
  Samples samples = Samples::values(spec.dimensions, spec.outputs);
  samples.reserve(spec.samples);
  std::vector<double> row(spec.dimensions + spec.outputs);
  for (int i = 0; i < spec.samples; ++i) {
    for (int d = 0; d < spec.dimensions; ++d) row[d] = random.normal();
    for (int k = 0; k < spec.outputs; ++k) {
      const double noise = spec.noise * random.normal();
      row[spec.dimensions + k] = std::inner_product(weights[k].begin(), weights[k].end(), row.begin(), noise);
    }
    samples.add(row);
  }
  return samples;
}

/// Overlapping discs in the first two dimensions, one for each label. Further dimensions say nothing.
Samples regions(const DataSpec& spec, RandomSource& random) {
  Samples samples = Samples::labels(spec.dimensions, spec.outputs);
  samples.reserve(spec.samples);
  std::vector<double> row(spec.dimensions + spec.outputs);
  for (int i = 0; i < spec.samples; ++i) {
    for (int d = 0; d < spec.dimensions; ++d) row[d] = random.uniform(-5.5, 5.5);
    const double x = row[0] + spec.noise * random.normal();
    const double y = row[1] + spec.noise * random.normal();
    for (int k = 0; k < spec.outputs; ++k) {
      const double angle = 2 * pi * k / spec.outputs;
      row[spec.dimensions + k] = std::hypot(x - 2 * std::sin(angle), y - 2 * std::cos(angle)) < 3 ? 1 : 0;
    }
    samples.add(row);
  }
  return samples;
}

Samples blank(const DataSpec& spec, RandomSource& /*random*/) {
  const bool values = spec.task == "regression" || (spec.task == "auto" && spec.dimensions == 1);
  return values ? Samples::values(spec.dimensions) : Samples::classes(spec.dimensions, 2);
}

}  // namespace mlp::generators
