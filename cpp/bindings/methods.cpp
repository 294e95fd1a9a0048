// The calls that JavaScript can make. web/engine/engine.ts documents them.

#include <algorithm>

#include "analysis/description.hpp"
#include "analysis/examples.hpp"
#include "analysis/pictures.hpp"
#include "bindings/session.hpp"
#include "bindings/vectors.hpp"
#include "kernels/peak.hpp"

namespace mlp {
namespace {

/// JavaScript counts in doubles, and may say Infinity.
Step to_step(double number) { return number > 0 ? static_cast<Step>(std::min(number, 0x1p53)) : 0; }

void set_table(Session& session, const std::string& source, std::vector<Column> columns, std::optional<Images> images) {
  session.set_table(source, {std::move(columns), std::move(images)});
}

std::vector<Tensor> tensors(const Session& session, const std::vector<std::string>& names) {
  std::vector<Tensor> found;
  for (const Parameter& parameter : session.run().network().parameters().list()) {
    if (names.empty() || std::ranges::contains(names, parameter.name)) {
      found.push_back(to_tensor(parameter, parameter.value));
    }
  }
  return found;
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  using Self = const Session&;
  emscripten::function("catalogue", &write_catalogue);
  emscripten::function("peakLoop", &peak_loop);
  emscripten::class_<Session>("Session")
      .constructor<>()
      .function("setTable", &set_table)
      .function("check", &Session::check)
      .function("open", &Session::open)
      .function("progress", &Session::progress)
      .function(
          "advance", +[](Self self, double steps) { self.run().advance(to_step(steps)); })
      .function(
          "rewind", +[](Self self, double step) { self.run().rewind(to_step(step)); })
      .function(
          "describe", +[](Self self) { return describe(self.run()); })
      .function(
          "scores",
          +[](Self self, bool whole) { return whole ? self.run().scores() : self.run().evaluator().scores(false); })
      .function(
          "history", +[](Self self) { return self.run().history(); })
      .function("tensors", &tensors)
      .function(
          "checksum", +[](Self self) { return checksum(self.run().network().parameters()); })
      .function(
          "examples", +[](Self self) { return examples(self.run()); })
      .function(
          "predictions", +[](Self self) { return predictions(self.run()); })
      .function(
          "confusion",
          +[](Self self, const std::string& part) {
            return confusion(self.run(), self.run().data().split.named(part));
          })
      .function(
          "pictures", +[](Self self, const std::vector<Units>& units, Bounds bounds,
                          Index resolution) { return pictures(self.run(), units, bounds, resolution); })
      .function(
          "contributions",
          +[](Self self, Bounds bounds, Index resolution) { return contributions(self.run(), bounds, resolution); })
      .function(
          "histograms",
          +[](Self self, const std::vector<Units>& units, Index bins) { return histograms(self.run(), units, bins); })
      .function(
          "probePoint", +[](Self self, const std::vector<double>& point) { return probe_point(self.run(), point); })
      .function("probeRow", +[](Self self, Index row) { return probe_row(self.run(), row); });
}

}  // namespace mlp
