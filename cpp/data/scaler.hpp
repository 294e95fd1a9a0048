#pragma once

#include <cmath>
#include <span>

namespace mlp {

/// (value − mean) / spread. It works in doubles, so that large offsets such as timestamps keep their digits.
struct Scaler {
  double mean = 0;
  double spread = 1;

  /// A column that does not vary is only centred.
  static Scaler fit(std::span<const double> values) {
    if (values.empty()) return {};
    const auto count = static_cast<double>(values.size());
    const double first = values[0];  // measuring from it makes a constant column's spread exactly 0
    double sum = 0;
    for (const double value : values) sum += value - first;
    const double mean = first + sum / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double spread = std::sqrt(squares / count);
    return {mean, spread > 0 ? spread : 1};
  }

  float scale(double value) const { return static_cast<float>((value - mean) / spread); }
  double unscale(float value) const { return value * spread + mean; }
};

}  // namespace mlp
