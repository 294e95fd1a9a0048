#include "nn/activations.hpp"

#include <array>

#include "kernels/elementwise.hpp"
#include "kernels/math.hpp"

namespace mlp {
namespace {

// An activation is its value a = f(z), its slope f′(z), and its spelling in PyTorch, NumPy and ONNX. The slope also
// gets a, which often makes it cheap.

struct Identity {
  static Vec value(Vec z) { return z; }
  static Vec slope(Vec /*z*/, Vec /*a*/) { return 1.0F; }
  static constexpr Spelling kSpelling{"nn.Identity", "z", "z"};
};

struct Relu {
  static Vec value(Vec z) { return at_least(z, 0.0F); }
  static Vec slope(Vec /*z*/, Vec a) { return where(a > 0.0F, 1.0F); }
  static constexpr Spelling kSpelling{"nn.ReLU", "np.maximum(z, 0)", "Relu(z)"};
};

struct LeakyRelu {
  static constexpr float kLeak = 0.01F;
  static Vec value(Vec z) { return at_least(z, z * kLeak); }
  static Vec slope(Vec /*z*/, Vec a) { return select(a > 0.0F, Vec(1.0F), Vec(kLeak)); }
  static constexpr Spelling kSpelling{"nn.LeakyReLU", "np.where(z > 0, z, 0.01 * z)", "LeakyRelu(z)"};
};

struct Sigmoid {
  static Vec value(Vec z) { return sigmoid(z); }
  static Vec slope(Vec /*z*/, Vec a) { return a * (1.0F - a); }
  static constexpr Spelling kSpelling{"nn.Sigmoid", "(1 + np.tanh(z / 2)) / 2  # 1 / (1 + e^-z), without overflow",
                                      "Sigmoid(z)"};
};

struct Tanh {
  static Vec value(Vec z) { return tanh(z); }
  static Vec slope(Vec /*z*/, Vec a) { return 1.0F - a * a; }
  static constexpr Spelling kSpelling{"nn.Tanh", "np.tanh(z)", "Tanh(z)"};
};

/// GELU and SiLU are z times a gate that is ½ at 0. Dividing gives the gate back sooner than computing it again.
Vec gate_of(Vec z, Vec a) { return select(abs(z) > 1e-20F, a / z, 0.5F); }

struct Gelu {
  static Vec value(Vec z) { return z * normal_distribution(z); }
  static Vec slope(Vec z, Vec a) { return gate_of(z, a) + z * normal_density(z); }
  static constexpr Spelling kSpelling{"nn.GELU", "z * (1 + np.vectorize(math.erf)(z / math.sqrt(2))) / 2",
                                      "Mul(Mul(z, Add(Erf(Div(z, 1.41421356)), 1)), 0.5)"};
};

struct Silu {
  static Vec value(Vec z) { return z * sigmoid(z); }
  static Vec slope(Vec z, Vec a) {
    const Vec gate = gate_of(z, a);
    return gate + a * (1.0F - gate);
  }
  static constexpr Spelling kSpelling{"nn.SiLU", "z * (1 + np.tanh(z / 2)) / 2  # z * sigmoid(z)",
                                      "Mul(z, Sigmoid(z))"};
};

struct Elu {
  static Vec value(Vec z) { return at_least(z, 0.0F) + (exp_of_negative(at_most(z, 0.0F)) - 1.0F); }
  static Vec slope(Vec /*z*/, Vec a) { return at_most(a, 0.0F) + 1.0F; }
  static constexpr Spelling kSpelling{"nn.ELU", "np.maximum(z, 0) + np.expm1(np.minimum(z, 0))", "Elu(z)"};
};

struct Softplus {
  static Vec value(Vec z) { return softplus(z); }
  static Vec slope(Vec z, Vec /*a*/) { return sigmoid(z); }
  static constexpr Spelling kSpelling{"nn.Softplus", "np.logaddexp(z, 0)", "Softplus(z)"};
};

struct Sine {
  static Vec value(Vec z) { return sin(z); }
  static Vec slope(Vec z, Vec /*a*/) { return cos(z); }
  static constexpr Spelling kSpelling{"torch.sin(z)", "np.sin(z)", "Sin(z)"};
};

struct Threshold {
  static Vec value(Vec z) { return where(z > 0.0F, 1.0F); }
  static Vec slope(Vec /*z*/, Vec /*a*/) { return 0.0F; }
  static constexpr Spelling kSpelling{"torch.sign(z).clamp(min=0)  # its slope is 0, so nothing before it learns",
                                      "(z > 0).astype(z.dtype)", "Relu(Sign(z))"};
};

template <class F>
constexpr Activation define(std::string_view id, std::string_view label, bool rectifier = false) {
  using Input = Activation::Input;
  using Output = Activation::Output;
  return {id,
          label,
          rectifier,
          F::kSpelling,
          [](const Output& a, const Input& z) { map_into(a, [](Vec x) { return F::value(x); }, z); },
          [](const Output& gradient, const Input& zs, const Input& as) {
            map_into(gradient, [](Vec da, Vec z, Vec a) { return da * F::slope(z, a); }, gradient, zs, as);
          }};
}

constexpr bool kRectifier = true;

constexpr std::array kActivations{
    define<Identity>("linear", "Linear"),
    define<Relu>("relu", "ReLU", kRectifier),
    define<LeakyRelu>("leaky-relu", "Leaky ReLU", kRectifier),
    define<Sigmoid>("sigmoid", "Sigmoid"),
    define<Tanh>("tanh", "tanh"),
    define<Gelu>("gelu", "GELU", kRectifier),
    define<Silu>("silu", "SiLU", kRectifier),
    define<Elu>("elu", "ELU", kRectifier),
    define<Softplus>("softplus", "Softplus", kRectifier),
    define<Sine>("sin", "Sine"),
    define<Threshold>("step", "Step"),
};

}  // namespace

std::span<const Activation> activations() { return kActivations; }

}  // namespace mlp
