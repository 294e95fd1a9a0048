#include "data/split.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

namespace mlp {
namespace {

/// Keys that are spread evenly over [0, 1) fall nearly into order when they are dealt into bins by value.
void sort_by_key(std::vector<std::pair<double, Index>>& keyed) {
  const std::size_t bins = keyed.size() / 2 + 1;
  const auto bin_of = [&](double key) { return static_cast<std::size_t>(key * static_cast<double>(bins)); };
  std::vector<Index> starts(bins + 1);
  for (const auto& item : keyed) ++starts[bin_of(item.first)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<double, Index>> binned(keyed.size());
  for (const auto& item : keyed) binned[--starts[bin_of(item.first)]] = item;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    std::ranges::sort(binned.begin() + starts[bin], binned.begin() + starts[bin + 1]);
  }
  keyed = std::move(binned);
}

/// The usable rows in a random order in which every class is spread evenly. A row's lot depends on its number alone,
/// so painting one more point hardly moves the others.
std::vector<Index> stratified_order(std::span<const int> strata, const Random& random) {
  std::vector<std::pair<double, Index>> keyed;
  std::vector<double> sizes;
  for (Index row = 0; row < std::ssize(strata); ++row) {
    if (strata[row] < 0) continue;
    keyed.emplace_back(random.fork(row).draw(), row);
    sizes.resize(std::max<std::size_t>(sizes.size(), strata[row] + 1));
    sizes[strata[row]] += 1;
  }
  sort_by_key(keyed);
  if (sizes.size() > 1) {
    std::vector<double> ranks(sizes.size(), 0.5);
    for (auto& [key, row] : keyed) key = ranks[strata[row]]++ / sizes[strata[row]];
    sort_by_key(keyed);
  }
  std::vector<Index> order;
  order.reserve(keyed.size());
  for (const auto& [key, row] : keyed) order.push_back(row);
  return order;
}

/// Deals the rows out by part_of(split, place in the order, row).
template <class PartOf>
Split deal(const std::vector<Index>& order, std::size_t rows, PartOf part_of) {
  Split split;
  std::vector<Part*> owners(rows);
  for (Index place = 0; const Index row : order) {
    owners[row] = &part_of(split, place++, row);
    owners[row]->shuffled.push_back(row);
  }
  for (Index row = 0; row < std::ssize(owners); ++row) {
    if (owners[row] != nullptr) owners[row]->rows.push_back(row);
  }
  return split;
}

}  // namespace

Split split_by_share(std::span<const int> strata, double validation, double test, const Random& random) {
  const std::vector<Index> order = stratified_order(strata, random);
  const auto rows_in = [&](double share) {
    return static_cast<Index>(std::round(share * static_cast<double>(order.size())));
  };
  const Index test_end = rows_in(test);
  const Index held_out_end = std::min(test_end + rows_in(validation), std::ssize(order) - 1);
  return deal(order, strata.size(), [&](Split& split, Index place, Index /*row*/) -> Part& {
    if (place >= held_out_end) return split.train;
    return place < test_end ? split.test : split.validation;
  });
}

Split split_in_order(std::span<const int> strata, Index rows, double validation, double test, const Random& random) {
  const auto rows_without = [&](double share) {
    constexpr double kSlack = 1e-7;  // 500 × (1 − 0.9) falls just short of 50
    return std::max<Index>(1, static_cast<Index>(static_cast<double>(rows) * (1 - share) + kSlack));
  };
  const Index train_end = rows_without(validation + test);
  const Index validation_end = rows_without(test);
  return deal(stratified_order(strata, random), strata.size(), [&](Split& split, Index /*place*/, Index row) -> Part& {
    if (row < train_end || row >= rows) return split.train;
    return row < validation_end ? split.validation : split.test;
  });
}

Split split_at_end(std::span<const int> strata, Index held_out, const Random& random) {
  return deal(stratified_order(strata, random), strata.size(), [&](Split& split, Index /*place*/, Index row) -> Part& {
    return row < std::ssize(strata) - held_out ? split.train : split.validation;
  });
}

}  // namespace mlp
