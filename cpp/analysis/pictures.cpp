#include "analysis/pictures.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>

namespace mlp {
namespace {

using Point = std::array<double, 2>;

/// Sends `count` points through the network, calling visit(first) once each chunk can be read from `stages`.
template <class PointAt, class Visit>
void sweep(const Run& run, StageReader& stages, Index count, PointAt point_at, Visit visit) {
  const std::vector<Index> axes = axes_of(run.setup());
  if (axes.empty()) throw std::invalid_argument("this data has no plane or curve to draw");
  const std::vector<Input>& recipes = run.data().inputs;
  Buffer buffer(std::ssize(recipes), Evaluator::kChunk);
  for (Index first = 0; first < count; first += Evaluator::kChunk) {
    const Matrix inputs = buffer.view(std::min(Evaluator::kChunk, count - first));
    for (Index i = 0; i < inputs.columns; ++i) {
      const Point point = point_at(first + i);
      const auto cell = [&](Index column) { return point[column == axes[0] ? 0 : 1]; };
      for (Index unit = 0; unit < inputs.rows; ++unit) inputs(unit, i) = recipes[unit](cell);
    }
    stages.note(inputs, run.evaluator().forward(inputs));
    visit(first);
  }
}

}  // namespace

std::vector<std::vector<float>> pictures(const Run& run, std::span<const Units> requests, Bounds bounds,
                                         Index resolution) {
  constexpr Index kFinest = 2048;
  if (resolution < 1 || resolution > kFinest) throw std::out_of_range("no such resolution");
  const Index cells = axes_of(run.setup()).size() == 2 ? resolution * resolution : resolution;
  StageReader stages(run);
  std::vector<std::vector<float>> results;
  for (const Units& units : requests) {
    stages.check(units);
    results.emplace_back(static_cast<std::size_t>(units.count) * cells);
  }
  const double cell_width = (bounds.right - bounds.left) / static_cast<double>(resolution);
  const double cell_height = (bounds.top - bounds.bottom) / static_cast<double>(resolution);
  const auto centre = [&](Index cell) {
    const Index row = cell / resolution;
    return Point{bounds.left + (static_cast<double>(cell - row * resolution) + 0.5) * cell_width,
                 bounds.top - (static_cast<double>(row) + 0.5) * cell_height};
  };
  sweep(run, stages, cells, centre, [&](Index first) {
    for (auto [units, pictures] : std::views::zip(requests, results)) {
      const ConstMatrix values = stages[units.stage];
      for (Index unit = 0; unit < units.count; ++unit) {
        std::ranges::copy(values.row(units.first + unit), &pictures[unit * cells + first]);
      }
    }
  });
  return results;
}

std::vector<float> contributions(const Run& run, Bounds bounds, Index resolution) {
  const ConstMatrix weights = run.network().columns().back().linear->weight.value;
  const Units feeding{std::ssize(run.network().columns()) - 1, 0, weights.columns};
  std::vector<float> values = pictures(run, std::array{feeding}, bounds, resolution).front();
  const std::size_t cells = values.size() / weights.columns;
  const double spread = run.data().target_scalers.empty() ? 1 : run.data().target_scalers[0].spread;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= static_cast<float>(spread * weights.row(0)[i / cells]);
  return values;
}

std::vector<std::vector<float>> probe_point(const Run& run, std::span<const double> coordinates) {
  Point point{};
  std::copy_n(coordinates.begin(), std::min(coordinates.size(), point.size()), point.begin());
  StageReader stages(run);
  std::vector<std::vector<float>> values;
  sweep(run, stages, 1, [&](Index /*cell*/) { return point; }, [&](Index /*first*/) { values = stages.example(0); });
  return values;
}

}  // namespace mlp
