#include "bindings/session.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <stdexcept>
#include <utility>

namespace mlp {
namespace {

/// The table reader keeps these promises. They are checked because breaking one would read outside memory.
bool well_formed(const Table& table) {
  const auto sound = [&](const Column& column) {
    const auto known = [&](double code) {
      return std::isnan(code) || (code >= 0 && code < static_cast<double>(column.labels.size()));
    };
    return std::ssize(column.values) == table.rows() &&
           (!column.categorical() || std::ranges::all_of(column.values, known));
  };
  const auto& images = table.images;
  return std::ranges::all_of(table.columns, sound) &&
         (!images ||
          (images->side % kLanes == 0 && std::ssize(images->pixels) == table.rows() * images->side * images->side));
}

}  // namespace

void Session::set_table(const std::string& source, Table table) {
  if (!well_formed(table)) throw std::invalid_argument("the table is not well formed");
  tables_[source] = std::make_shared<const Table>(std::move(table));
}

Checked Session::check(const std::string& json) const {
  const Reading reading = read_experiment(json, tables_);
  return {write_experiment(reading.experiment), reading.problems};
}

Checked Session::open(const std::string& json, const std::vector<Tensor>& weights) {
  const Reading reading = read_experiment(json, tables_);
  if (!reading.problems.empty()) return {"", reading.problems};
  try {
    const Setup setup = prepare(reading.experiment, tables_, run_ ? &run_->setup() : nullptr);
    if (!run_ || weights != starting_weights_ || !run_->revise(setup)) run_ = std::make_unique<Run>(setup, weights);
    starting_weights_ = weights;
    return {write_experiment(setup.experiment), {}};
  } catch (const Refusal& refusal) {
    return {"", {refusal.problem()}};
  } catch (const std::bad_alloc&) {
    return {"", {{"", "There is not enough memory. Close other tabs, or use a smaller network, batch or table."}}};
  }
}

Progress Session::progress() const {
  constexpr std::array kStatuses{"training", "finished", "diverged"};
  return {static_cast<double>(run().step()), kStatuses.at(std::to_underlying(run().status())), run().stopped_early(),
          static_cast<double>(run().diverged_at()), run().learning_rate()};
}

Run& Session::run() const {
  if (!run_) throw std::logic_error("no experiment is open");
  return *run_;
}

}  // namespace mlp
