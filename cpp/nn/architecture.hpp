#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/matrix.hpp"

namespace mlp {

// The specs mirror the experiment document; docs/experiment.md describes each field.

struct LayerSpec {
  int width = 8;
  std::string activation = "relu";
  std::string norm = "none";
  double dropout = 0;
  bool residual = false;

  bool operator==(const LayerSpec&) const = default;
};

struct NetworkSpec {
  std::vector<LayerSpec> hidden;
  std::string init = "auto";
  double init_scale = 1;
  std::string output = "linear";

  bool has_batch_norm() const { return std::ranges::contains(hidden, "batch", &LayerSpec::norm); }
  bool operator==(const NetworkSpec&) const = default;
};

/// How large a network would be, known before anything is allocated.
struct NetworkSize {
  std::int64_t parameters = 0;
  std::int64_t units = 0;  // inputs included
};

inline NetworkSize measure(const NetworkSpec& spec, Index inputs, Index outputs) {
  NetworkSize size{0, inputs};
  std::int64_t width = inputs;
  const auto add_linear = [&](std::int64_t next_width) {
    size.parameters += (width + 1) * next_width;
    size.units += width = next_width;
  };
  for (const LayerSpec& layer : spec.hidden) {
    const std::int64_t outer_width = width;
    add_linear(layer.width);
    if (layer.residual) add_linear(outer_width);
    if (layer.norm != "none") size.parameters += 2 * width;
  }
  add_linear(outputs);
  return size;
}

}  // namespace mlp
