#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "data/features.hpp"
#include "experiment/document.hpp"
#include "experiment/fields.hpp"
#include "experiment/sources.hpp"

namespace mlp {
namespace {

constexpr std::size_t kMostProblems = 20;
constexpr std::size_t kLongestQuoted = 60;

std::string joined(const std::string& path, std::string_view key) {
  return (path.empty() ? "" : path + ".") + std::string(key.size() > kLongestQuoted ? "…" : key);
}

/// A value, short enough to quote in a message.
std::string shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  std::string text = value.dump();
  return text.size() > kLongestQuoted ? "that text" : text;
}

/// Lays a document over an experiment, field by field, keeping what is valid and noting what is not.
class Reader {
 public:
  explicit Reader(std::vector<Problem>& problems) : problems_(problems) {}

  /// A source's own defaults may set fields that documents cannot.
  void read(const Json& document, Experiment& experiment, bool is_defaults) {
    if (!read_fields(document, "", fields(experiment), {"version", "data", "network", "training", "edits"})) return;
    if (document.contains("data")) read_data(document["data"], experiment.data, is_defaults);
    if (document.contains("network")) read_network(document["network"], experiment.network);
    if (document.contains("training")) read_fields(document["training"], "training", fields(experiment.training), {});
    read_list(document, "", "edits", limits::kEdits, experiment.edits, &Reader::read_edit);
    std::ranges::stable_sort(experiment.edits, {}, &Edit::step);
  }

  bool expect(bool met, const std::string& path, const std::string& allowed, const Json& given) {
    if (!met) problems_.push_back({path, "must be " + allowed + ", not " + shown(given)});
    return met;
  }

 private:
  /// `others` are the object's keys that the caller reads itself. Returns whether it is an object at all.
  bool read_fields(const Json& object, const std::string& path, const std::vector<Field>& known,
                   std::vector<std::string_view> others) {
    if (!expect(object.is_object(), path, "an object", object)) return false;
    for (const Field& field : known) others.push_back(field.key);
    std::size_t unknown = 0;
    for (const auto& [key, given] : object.items()) {
      if (const auto field = std::ranges::find(known, key, &Field::key); field != known.end()) {
        if (!field->read(given)) expect(false, joined(path, key), field->allowed(), given);
      } else if (!std::ranges::contains(others, key) && unknown++ < kMostProblems) {
        problems_.push_back({joined(path, key), "is not a setting; here there are " + listed(others, std::identity())});
      }
    }
    return true;
  }

  /// Replaces `items` with the entries that `read_item` accepts.
  template <class Item>
  void read_list(const Json& object, const std::string& parent, const char* key, std::size_t most,
                 std::vector<Item>& items, bool (Reader::*read_item)(const Json&, const std::string&, Item&)) {
    if (!object.contains(key)) return;
    const Json& list = object[key];
    const std::string path = joined(parent, key);
    if (!expect(list.is_array(), path, "a list", list)) return;
    if (list.size() > most) {
      problems_.push_back({path, "may have at most " + with_commas(static_cast<std::int64_t>(most)) + " entries"});
      return;
    }
    items.clear();
    for (std::size_t i = 0; i < list.size(); ++i) {
      Item item{};
      if ((this->*read_item)(list[i], path + "[" + std::to_string(i) + "]", item)) items.push_back(std::move(item));
    }
  }

  bool read_text(const Json& given, const std::string& path, std::string& text) {
    if (given.is_string()) text = given.get<std::string>();
    return expect(given.is_string(), path, "text", given);
  }

  bool read_feature(const Json& given, const std::string& path, std::string& id) {
    const Field field{"", "", &id, 0, 0, choices_of(features())};
    return expect(field.read(given), path, field.allowed(), given);
  }

  bool read_point(const Json& given, const std::string& path, std::vector<double>& point) {
    const auto usable = [](const Json& value) { return value.is_number() && std::abs(value.get<double>()) <= 1e6; };
    const bool valid = given.is_array() && std::all_of(given.begin(), given.end(), usable);
    if (!expect(valid, path, "a list of numbers within ±1,000,000", given)) return false;
    for (const Json& value : given) point.push_back(value.get<double>() + 0.0);
    return true;
  }

  bool read_layer(const Json& given, const std::string& path, LayerSpec& layer) {
    return read_fields(given, path, fields(layer), {});
  }

  /// For entries that mean nothing unless every field is there and valid.
  bool read_whole(const Json& given, const std::string& path, const std::vector<Field>& known,
                  const std::vector<std::string_view>& others) {
    const std::size_t before = problems_.size();
    if (read_fields(given, path, known, others) && problems_.size() == before &&
        given.size() != known.size() + others.size()) {
      const std::string keys = listed(known, [](const Field& field) { return field.key; });
      problems_.push_back({path, "must have " + keys + (others.empty() ? "" : " and " + std::string(others.front()))});
    }
    return problems_.size() == before;
  }

  bool read_edit(const Json& given, const std::string& path, Edit& edit) {
    if (!given.contains("parameter")) return read_whole(given, path, fields(edit), {});
    return read_text(given["parameter"], joined(path, "parameter"), edit.parameter) &&
           read_whole(given, path, fields(edit), {"parameter"});
  }

  bool read_type(const Json& given, const std::string& path, TypeOverride& type) {
    return read_whole(given, path, fields(type), {"name"}) && read_text(given["name"], joined(path, "name"), type.name);
  }

  void read_file(const Json& object, TableFile& file) {
    if (!read_fields(object, "data.file", {}, {"name", "digest", "sheet"})) return;
    if (object.contains("name")) read_text(object["name"], "data.file.name", file.name);
    if (object.contains("digest")) read_text(object["digest"], "data.file.digest", file.digest);
    if (object.contains("sheet")) read_text(object["sheet"], "data.file.sheet", file.sheet);
    if (!file.digest.empty()) return;
    problems_.push_back({"data.file", "must have a digest"});
    file = {};
  }

  void read_network(const Json& object, NetworkSpec& network) {
    if (!read_fields(object, "network", fields(network), {"hidden"})) return;
    read_list(object, "network", "hidden", limits::kLayers, network.hidden, &Reader::read_layer);
  }

  /// An option of another source is refused, unless it only repeats what is so anyway.
  Json without_foreign_options(Json object, const DataSpec& data) {
    const Source& source = lookup(sources(), data.source);
    Json present = write_fields(data);
    present["textSeed"] = "";
    for (const char* list : {"target", "inputs", "points", "missing", "types", "file"}) present[list] = Json::array();
    for (const auto& [key, value] : present.items()) {
      if (source.takes(key) || !object.contains(key)) continue;
      if (object[key] != value) problems_.push_back({"data." + key, "does not apply to the source " + data.source});
      object.erase(key);
    }
    return object;
  }

  void read_data(const Json& given, DataSpec& data, bool is_defaults) {
    Json object = is_defaults ? given : without_foreign_options(given, data);
    // First, since the range of the noise depends on it.
    if (object.contains("textSeed")) read_text(object["textSeed"], "data.textSeed", data.text_seed);
    if (!read_fields(object, "data", fields(data),
                     {"textSeed", "target", "inputs", "points", "missing", "types", "file"}))
      return;
    if (object.contains("file")) read_file(object["file"], data.file);
    if (object.contains("target") && object["target"].is_string()) object["target"] = Json::array({object["target"]});
    const auto read_input = has_features(data) ? &Reader::read_feature : &Reader::read_text;
    std::vector<std::string> target;
    read_list(object, "data", "target", limits::kWidth, target, &Reader::read_text);
    if (!target.empty()) data.target = target;
    read_list(object, "data", "inputs", limits::kWidth, data.inputs, read_input);
    read_list(object, "data", "points", limits::kPoints, data.points, &Reader::read_point);
    read_list(object, "data", "missing", limits::kWidth, data.missing, &Reader::read_text);
    read_list(object, "data", "types", limits::kWidth, data.types, &Reader::read_type);
    if (object.contains("inputs") && object["inputs"] == Json::array()) {
      problems_.push_back({"data.inputs", "must name at least one input"});
    }
    if (data.validation + data.test > 0.95 + 1e-9) {
      problems_.push_back({"data.test", "together with validation may be at most 0.95"});
      data.test = 0;
    }
  }

  std::vector<Problem>& problems_;
};

/// The source decides the other defaults, so it is looked at first.
const Source& source_of(const Json& document) {
  if (!document.contains("data") || !document["data"].contains("source")) return sources().front();
  for (const Source& source : sources()) {
    if (document["data"]["source"] == source.id) return source;
  }
  return sources().front();
}

/// The limit that a text is past, if any. Once parsed, a deep one could exhaust the stack, and a long one the memory.
std::string limit_passed(std::string_view text) {
  if (text.size() > limits::kDocumentBytes) return with_commas(limits::kDocumentBytes) + " bytes";
  int depth = 0;
  int commas = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') quoted = !quoted;
    if (letter == '\\') ++i;
    if (quoted) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > limits::kNesting)
      return with_commas(limits::kNesting) + " levels of nesting";
    if (letter == ',' && ++commas >= limits::kDocumentValues) return with_commas(limits::kDocumentValues) + " values";
  }
  return "";
}

Json parse(std::string_view text) { return Json::parse(text, nullptr, false); }

}  // namespace

Reading read_experiment(std::string_view json, const Tables& tables) {
  Reading reading;
  Experiment& experiment = reading.experiment;
  DataSpec& data = experiment.data;
  Reader reader(reading.problems);
  const std::string limit = limit_passed(json);
  const Json document = limit.empty() ? parse(json) : Json();

  const Source& source = source_of(document);
  data.source = source.id;
  data.standardize = data.standardize_target = source.generator == nullptr;
  if (source.id == "table" && tables.contains(source.id))
    suit_training_to(*tables.at(data.source), experiment.training);
  reader.read(parse(source.defaults), experiment, true);

  if (!limit.empty()) {
    reading.problems.push_back({"", "an experiment may have at most " + limit});
  } else if (!document.is_object()) {
    reading.problems.push_back({"", "an experiment must be a JSON object"});
  } else {
    if (!document.contains("version")) reading.problems.push_back({"version", "is missing; it must be 1"});
    if (document.contains("version")) reader.expect(document["version"] == 1, "version", "1", document["version"]);
    reader.read(document, experiment, false);
  }
  if (has_features(data) && data.inputs.empty()) data.inputs = {"x1", "x2"};
  reading.problems.resize(std::min(reading.problems.size(), kMostProblems));
  return reading;
}

}  // namespace mlp
