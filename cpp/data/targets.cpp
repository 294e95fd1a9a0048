#include "data/targets.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <ranges>
#include <string_view>
#include <utility>

#include "core/limits.hpp"
#include "data/labels.hpp"

namespace mlp {
namespace {

constexpr std::size_t kMostNumberedClasses = 10;

/// A column's different values in order, giving up once there are more than `most`.
std::vector<double> distinct(const Column& column, std::size_t most) {
  std::vector<double> found;
  if (column.categorical()) {
    for (const int code : label_order(column.labels)) found.push_back(code);
    return found;
  }
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    const auto place = std::ranges::lower_bound(found, value);
    if (place == found.end() || *place != value) found.insert(place, value);
    if (found.size() > most) break;
  }
  return found;
}

bool looks_like_classes(const Column& column) {
  const std::vector<double> values = distinct(column, kMostNumberedClasses);
  const auto whole = [](double value) { return value == std::floor(value); };
  return column.categorical() || (values.size() <= kMostNumberedClasses && std::ranges::all_of(values, whole));
}

bool is_yes_or_no(const Column& column) {
  if (column.categorical()) return column.labels.size() == 2;
  return std::ranges::all_of(distinct(column, 2), [](double value) { return value == 0 || value == 1; });
}

/// Such as remarks. As the target it would leave most rows out.
bool is_mostly_empty(const Column& column) {
  const auto gaps = std::ranges::count_if(column.values, [](double value) { return std::isnan(value); });
  return 2 * gaps > std::ssize(column.values);
}

Task choose_task(const Table& table, const std::vector<Index>& columns, const std::string& task) {
  for (const Task known : {Task::kRegression, Task::kClassification, Task::kMultilabel}) {
    if (task == task_id(known)) return known;
  }
  if (columns.size() == 1)
    return looks_like_classes(table.columns[columns[0]]) ? Task::kClassification : Task::kRegression;
  const bool labels = std::ranges::all_of(columns, [&](Index index) { return is_yes_or_no(table.columns[index]); });
  return labels ? Task::kMultilabel : Task::kRegression;
}

std::string class_name(const Column& column, double value) {
  if (column.categorical()) return column.labels[static_cast<std::size_t>(value)];
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.15g", value + 0.0);  // + 0.0 turns −0 into 0
  return {text.data(), static_cast<std::size_t>(length)};
}

void check_suits(const Column& column, Task task) {
  const auto refuse = [&](const std::string& reason) { throw Refusal("data.target", in_quotes(column.name) + reason); };
  if (column.ignored()) refuse(" is set aside, so it cannot be the target");
  if (task == Task::kRegression && column.categorical()) refuse(" holds text, and regression needs numbers");
  if (task == Task::kMultilabel && !is_yes_or_no(column))
    refuse(" must hold only 0 and 1, or two words, to be a label");
  if (task != Task::kClassification) return;
  const std::size_t classes = distinct(column, limits::kClasses).size();
  if (classes < 2) refuse(" has fewer than two different values, so there is nothing to tell apart");
  if (classes > limits::kClasses) refuse(" has more than " + with_commas(limits::kClasses) + " classes");
}

/// A categorical column's codes, or a numeric one's values, as places in their order.
void write_ranks(const Column& column, Targets& targets, std::size_t target) {
  const std::vector<double> order = distinct(column, limits::kClasses);
  std::vector<double> rank_of_code(column.labels.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    if (column.categorical()) rank_of_code[static_cast<std::size_t>(order[rank])] = static_cast<double>(rank);
    if (targets.task == Task::kClassification) targets.classes.push_back(class_name(column, order[rank]));
  }
  const bool categorical = column.categorical();
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    double& value = targets.values(row, target);
    if (std::isnan(value)) continue;
    value = categorical ? rank_of_code[static_cast<std::size_t>(value)]
                        : static_cast<double>(std::ranges::lower_bound(order, value) - order.begin());
  }
}

}  // namespace

std::string task_id(Task task) {
  constexpr std::array kIds{"regression", "classification", "multilabel"};
  return kIds.at(std::to_underlying(task));
}

Targets read_targets(const Table& table, const std::vector<std::string>& names, const std::string& task) {
  Targets targets;
  targets.names = names;
  for (const std::string& name : names) targets.columns.push_back(table.find(name, "data.target"));
  targets.task = choose_task(table, targets.columns, task);
  if (targets.task == Task::kClassification && names.size() > 1) {
    throw Refusal("data.target", "classification takes one target; several need the task multilabel or regression");
  }
  targets.values = zeros<double>(table.rows(), names.size());
  for (std::size_t target = 0; target < names.size(); ++target) {
    const Column& column = table.columns[targets.columns[target]];
    check_suits(column, targets.task);
    for (Index row = 0; row < table.rows(); ++row) targets.values(row, target) = column.values[row];
    if (targets.task == Task::kClassification || column.categorical()) write_ranks(column, targets, target);
  }
  return targets;
}

std::string guess_target(const Table& table) {
  constexpr std::size_t kMostLikelyClasses = 30;
  const auto possible = [](const Column& column) {
    const std::size_t labels = column.labels.size();
    return column.type == "numeric" || (column.categorical() && labels >= 2 && labels <= kMostLikelyClasses);
  };
  const auto named = [&](std::string_view word) {
    return std::ranges::find_if(table.columns, [&](const Column& column) {
      const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
      return possible(column) && std::ranges::equal(column.name, word, {}, lower);
    });
  };
  for (const char* word :
       {"target", "label", "class", "outcome", "species", "survived", "churn", "diagnosis", "price"}) {
    if (named(word) != table.columns.end()) return named(word)->name;
  }
  if (named("y") != table.columns.end() && named("x") == table.columns.end()) return named("y")->name;
  for (const Column& column : std::views::reverse(table.columns)) {
    if (possible(column) && !is_mostly_empty(column)) return column.name;
  }
  for (const Column& column : std::views::reverse(table.columns)) {
    if (possible(column)) return column.name;
  }
  for (const Column& column : std::views::reverse(table.columns)) {
    if (column.categorical() && column.labels.size() >= 2) return column.name;
  }
  throw Refusal("data.target", "no column looks like something to predict; name one");
}

}  // namespace mlp
