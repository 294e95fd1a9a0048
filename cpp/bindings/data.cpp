// The calls behind the data view and the image view.

#include "analysis/columns.hpp"
#include "analysis/images.hpp"
#include "bindings/session.hpp"
#include "bindings/vectors.hpp"

namespace mlp {

EMSCRIPTEN_BINDINGS(data) {
  using Self = const Session&;
  register_array<ColumnProfile>("ColumnProfile[]");
  emscripten::value_object<ColumnProfile>("ColumnProfile")
      .field("low", &ColumnProfile::low)
      .field("high", &ColumnProfile::high)
      .field("counts", &ColumnProfile::counts)
      .field("labels", &ColumnProfile::labels)
      .field("givesAway", &ColumnProfile::gives_away);
  emscripten::value_object<PreparedRow>("PreparedRow")
      .field("part", &PreparedRow::part)
      .field("values", &PreparedRow::values);

  emscripten::function("profileColumns", +[](Self self) { return profile_columns(self.run().data()); });
  emscripten::function("preparedRow", +[](Self self, Index row) { return prepared_row(self.run().data(), row); });
  emscripten::function(
      "probeDrawing",
      +[](Self self, const std::vector<Stroke>& strokes) { return probe_drawing(self.run(), strokes); });
  emscripten::function(
      "strongestRows",
      +[](Self self, Index stage, Index unit, Index count) { return strongest_rows(self.run(), stage, unit, count); });
}

}  // namespace mlp
