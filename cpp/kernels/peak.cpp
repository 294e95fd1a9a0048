#include "kernels/peak.hpp"

#include <array>

#include "kernels/simd.hpp"

namespace mlp {

double peak_loop(int iterations) {
  constexpr int kChains = 12;  // enough that some are always ready, and few enough to stay in registers
  constexpr int kUpdates = 4 * kChains;
  volatile float unknown = 0.5F;  // the compiler may assume nothing of it, nor drop the result
  const Vec half(unknown);
  std::array<Vec, kChains> chains;
  for (Vec& chain : chains) chain = Vec(unknown);
  for (int done = 0; done < iterations; ++done) {
#pragma GCC unroll kUpdates
    for (int i = 0; i < kUpdates; ++i) chains[i % kChains] = chains[i % kChains] * half + half;
  }
  for (const Vec chain : chains) unknown = add_lanes(chain);
  return 2.0 * kUpdates * kLanes * iterations;
}

}  // namespace mlp
