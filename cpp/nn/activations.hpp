#pragma once

#include <span>
#include <string_view>

#include "nn/layer.hpp"

namespace mlp {

/// How the exports write an activation.
struct Spelling {
  std::string_view torch;  // a class in torch.nn, or else an expression of z
  std::string_view numpy;  // an expression of z
  std::string_view onnx;   // operators, with their default attributes, applied to z and to numbers
};

struct Activation {
  using Input = std::span<const float>;
  using Output = std::span<float>;

  std::string_view id;
  std::string_view label;
  bool rectifier;  // of the ReLU family, which silences about half its inputs and so wants He's initialiser
  Spelling spelling;
  /// a = f(z).
  void (*forward)(const Output& a, const Input& z);
  /// Multiplies `gradient` by f′(z), turning da into dz.
  void (*backward)(const Output& gradient, const Input& z, const Input& a);
};

std::span<const Activation> activations();

/// Applies an activation to each value.
class ActivationLayer final : public Layer {
 public:
  ActivationLayer(const Activation& function, Index units, Index capacity)
      : Layer(units, capacity), function_(function) {}

  ConstMatrix forward(ConstMatrix z, Mode /*mode*/) override {
    z_ = z;
    const Matrix a = make_output(z.columns);
    function_.forward(a.flat(), z.flat());
    return a;
  }

  Matrix backward(Matrix da) override {
    function_.backward(da.flat(), z_.flat(), output().flat());
    return da;
  }

 private:
  const Activation& function_;
  ConstMatrix z_;
};

}  // namespace mlp
