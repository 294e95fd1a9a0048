#include "data/samples.hpp"

#include <cmath>
#include <utility>

namespace mlp {
namespace {

constexpr int kPaintedClasses = 10;

void name_classes(Column& column, int count) {
  while (std::ssize(column.labels) < count) column.labels.push_back(std::to_string(column.labels.size()));
}

}  // namespace

Samples::Samples(Index inputs, std::string task_id) : task(std::move(task_id)) {
  for (Index i = 1; i <= inputs; ++i) table.columns.emplace_back().name = "x" + std::to_string(i);
}

Column& Samples::add_target(const std::string& name) {
  targets.push_back(name);
  table.columns.emplace_back().name = name;
  return table.columns.back();
}

Samples Samples::classes(Index inputs, int count) {
  Samples samples(inputs, "classification");
  Column& column = samples.add_target("class");
  column.type = "categorical";
  name_classes(column, count);
  return samples;
}

Samples Samples::values(Index inputs, Index outputs) {
  Samples samples(inputs, "regression");
  for (Index i = 1; i <= outputs; ++i) samples.add_target(outputs == 1 ? "y" : "y" + std::to_string(i));
  return samples;
}

Samples Samples::labels(Index inputs, Index count) {
  Samples samples(inputs, "multilabel");
  for (Index i = 0; i < count; ++i) samples.add_target(std::string(1, static_cast<char>('A' + i)));
  return samples;
}

void Samples::reserve(Index rows) {
  for (Column& column : table.columns) column.values.reserve(rows);
}

void Samples::add(std::span<const double> row) {
  for (std::size_t i = 0; i < row.size(); ++i) table.columns[i].values.push_back(row[i]);
}

void Samples::shuffle(Index rows, RandomSource& random) {
  for (Index left = rows; left > 0; --left) {
    const auto other = static_cast<Index>(random.draw() * static_cast<double>(left));
    for (Column& column : table.columns) std::swap(column.values[left - 1], column.values[other]);
  }
}

Samples generate(Generator generator, const DataSpec& spec, RandomSource& random) {
  Samples samples = generator(spec, random);
  if (!spec.text_seed.empty()) samples.shuffle(spec.samples, random);
  Column& target = samples.table.columns.back();
  for (std::size_t i = 0; i < spec.points.size(); ++i) {
    const std::vector<double>& point = spec.points[i];
    const std::string path = "data.points[" + std::to_string(i) + "]";
    if (point.size() != samples.table.columns.size()) {
      throw Refusal(path, "must have " + std::to_string(samples.table.columns.size()) + " numbers");
    }
    if (target.categorical()) {
      const double label = point.back();
      if (label < 0 || label >= kPaintedClasses || label != std::floor(label)) {
        throw Refusal(path, "must end in a class from 0 to " + std::to_string(kPaintedClasses - 1));
      }
      name_classes(target, static_cast<int>(label) + 1);
    }
    samples.add(point);
  }
  return samples;
}

}  // namespace mlp
