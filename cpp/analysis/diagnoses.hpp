#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "training/run.hpp"

namespace mlp {

/// Something that is wrong with a run, and why. docs/analysis.md lists the ids.
struct Diagnosis {
  std::string id;
  std::string cause;
  double since = 0;                   // the step at which the loss first showed it
  Index stage = -1;                   // the column of the diagram that holds the evidence, if one does
  double amount = 0;                  // the figure that the evidence comes to
  std::vector<std::int32_t> units{};  // of that stage: the dead ones, or the largest input
  std::vector<double> sizes{};        // root mean squares: of the gradient at each stage, or of each input
};

/// What is wrong at the present step, the deepest cause first. Like the run, it depends on the step and not on how the
/// step was reached.
std::vector<Diagnosis> diagnose(const Run& run);

}  // namespace mlp
