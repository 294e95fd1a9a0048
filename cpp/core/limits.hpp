#pragma once

#include <cstdint>

// docs/limits.md states these for users.
namespace mlp::limits {

// A document, before it is parsed.
inline constexpr int kDocumentBytes = 10'000'000;
inline constexpr int kDocumentValues = 250'000;
inline constexpr int kNesting = 8;

// Its fields.
inline constexpr int kLayers = 32;
inline constexpr int kWidth = 8192;
inline constexpr int kSamples = 1'000'000;
inline constexpr int kEpochs = 1'000'000;
inline constexpr int kPoints = 10'000;
inline constexpr int kEdits = 10'000;

// What they come to together.
inline constexpr int kClasses = 1000;
inline constexpr int kParameters = 20'000'000;
inline constexpr int kBatchValues = 40'000'000;                 // batch size × units in all layers
inline constexpr int kDataValues = 60'000'000;                  // rows × (prepared inputs + outputs)
inline constexpr int kMegabytes = 1500;                         // of WebAssembly's 2,147; the rest is for analysis
inline constexpr std::int64_t kLinearProducts = 5'000'000'000;  // samples × dimensions × outputs: a few seconds

}  // namespace mlp::limits
