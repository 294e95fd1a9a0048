// The error bounds that kernels/math.hpp states, against the standard library in double precision.

#include "kernels/math.hpp"

#include "support.hpp"

namespace mlp::test {
namespace {

struct Approximation {
  const char* name;
  Vec (*ours)(Vec);
  double (*exact)(double);
  double low;
  double high;
  double relative;
  double absolute;
};

constexpr auto kApproximations = std::to_array<Approximation>({
    {"exp", exp_of_negative, [](double x) { return std::exp(x); }, -40, 0, 3e-7, 0},
    {"log1p", log1p_of_fraction, [](double x) { return std::log1p(x); }, 0, 1, 3e-7, 0},
    {"log", log_above_one, [](double x) { return std::log(x); }, 1, 1000, 3e-7, 0},
    {"tanh", tanh, [](double x) { return std::tanh(x); }, -12, 12, 5e-7, 0},
    {"tanh near 0", tanh, [](double x) { return std::tanh(x); }, -1e-3, 1e-3, 5e-7, 0},
    {"sigmoid", sigmoid, [](double x) { return 1 / (1 + std::exp(-x)); }, -40, 100, 5e-7, 0},
    {"softplus", softplus, [](double x) { return std::log1p(std::exp(x)); }, -40, 100, 5e-7, 0},
    {"density", normal_density, [](double x) { return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi); }, -20,
     20, 0, 1e-7},
    {"distribution", normal_distribution, [](double x) { return std::erfc(-x / std::sqrt(2)) / 2; }, -20, 20, 0, 4e-7},
    {"sin", sin, [](double x) { return std::sin(x); }, -1e4, 1e4, 0, 4e-7},
    {"cos", cos, [](double x) { return std::cos(x); }, -1e4, 1e4, 0, 4e-7},
});

TEST(Math, StaysWithinItsStatedError) {
  constexpr int kPoints = 100'000;
  for (const Approximation& f : kApproximations) {
    double worst = 0;
    for (int i = 0; i <= kPoints; ++i) {
      const auto x = static_cast<float>(f.low + (f.high - f.low) * i / kPoints);
      const double error = std::abs(f.ours(x).lanes.get(0) - f.exact(x));
      const double share = error / (f.absolute + f.relative * std::abs(f.exact(x)) + 1e-300);
      if (!(share <= worst)) worst = share;
    }
    EXPECT_LE(worst, 1) << f.name;
  }
}

TEST(Math, LetsNotANumberThrough) {
  for (const Approximation& f : kApproximations) EXPECT_TRUE(std::isnan(f.ours(NAN).lanes.get(0))) << f.name;
}

TEST(Math, SaturatesExactly) {
  for (const float huge : {50.0F, 1e20F, INFINITY}) {
    EXPECT_EQ(tanh(huge).lanes.get(0), 1);
    EXPECT_EQ(tanh(-huge).lanes.get(0), -1);
    EXPECT_EQ(sigmoid(huge).lanes.get(0), 1);
    EXPECT_EQ(sigmoid(-huge).lanes.get(0), 0);
    EXPECT_EQ(softplus(huge).lanes.get(0), huge);
  }
  EXPECT_LE(std::abs(sin(1e20F).lanes.get(0)), 1.0001F);
}

}  // namespace
}  // namespace mlp::test
