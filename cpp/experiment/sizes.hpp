#pragma once

#include "data/dataset.hpp"
#include "experiment/experiment.hpp"

// Each of these refuses an experiment that is past a limit. They count in 64 bits, since an Index has 32 in
// WebAssembly.
namespace mlp {

/// Before any row is generated, from the document alone.
void check_sizes_to_generate(const Experiment& experiment);

/// Before a supplied table is prepared.
void check_sizes_to_prepare(const Experiment& experiment, const Table& table);

/// Before the network is allocated.
void check_sizes_to_train(const Experiment& experiment, const Dataset& data);

}  // namespace mlp
