#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/problem.hpp"
#include "data/table.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

/// Tables supplied from outside, by the id of their source.
using Tables = std::map<std::string, std::shared_ptr<const Table>, std::less<>>;

/// A valid experiment. Whatever could not be used has its default in its place, and the first such things are listed.
struct Reading {
  Experiment experiment;
  std::vector<Problem> problems;
};

/// The tables are needed only for the defaults that depend on them.
Reading read_experiment(std::string_view json, const Tables& tables = {});

/// The canonical document: every field that applies, defaults included.
std::string write_experiment(const Experiment& experiment);

/// Every option, dataset and limit, as JSON. The page's controls and TypeScript's types are made from it.
std::string write_catalogue();

}  // namespace mlp
