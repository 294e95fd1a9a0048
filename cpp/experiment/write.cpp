#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "data/features.hpp"
#include "experiment/document.hpp"
#include "experiment/fields.hpp"
#include "experiment/sources.hpp"
#include "nn/activations.hpp"

namespace mlp {
namespace {

Json write_data(const DataSpec& data) {
  Json all = write_fields(data);
  if (!data.text_seed.empty()) all["textSeed"] = data.text_seed;
  all["points"] = data.points;
  if (!data.target.empty()) all["target"] = data.target;
  if (!data.inputs.empty()) all["inputs"] = data.inputs;
  if (!data.missing.empty()) all["missing"] = data.missing;
  if (!data.file.digest.empty()) {
    all["file"]["name"] = data.file.name;
    all["file"]["digest"] = data.file.digest;
    if (!data.file.sheet.empty()) all["file"]["sheet"] = data.file.sheet;
  }
  for (const TypeOverride& type : data.types) {
    all["types"].push_back(write_fields(type));
    all["types"].back()["name"] = type.name;
  }
  const Source& source = lookup(sources(), data.source);
  Json applying;
  for (const auto& [key, value] : all.items()) {
    if (source.takes(key)) applying[key] = value;
  }
  return applying;
}

Json to_json(const Experiment& experiment) {
  Json document = write_fields(experiment);
  document["version"] = 1;
  document["data"] = write_data(experiment.data);
  document["network"] = write_fields(experiment.network);
  Json& hidden = document["network"]["hidden"] = Json::array();
  for (const LayerSpec& layer : experiment.network.hidden) hidden.push_back(write_fields(layer));
  document["training"] = write_fields(experiment.training);
  Json& edits = document["edits"] = Json::array();
  for (const Edit& edit : experiment.edits) {
    edits.push_back(write_fields(edit));
    if (!edit.parameter.empty()) edits.back()["parameter"] = edit.parameter;
  }
  return document;
}

template <class Spec>
Json describe_fields(Spec spec) {
  Json options;
  for (const Field& field : fields(spec)) options[field.key] = field.describe();
  return options;
}

Json describe(const Source& source) {
  const Experiment defaults =
      read_experiment(R"({"version": 1, "data": {"source": ")" + std::string(source.id) + "\"}}").experiment;
  Json description;
  description["id"] = source.id;
  description["label"] = source.label;
  description["group"] = source.group;
  description["summary"] = source.summary;
  description["defaults"] = to_json(defaults);
  // Where this source's ranges are not the general ones.
  const Json general = describe_fields(DataSpec{});
  const Json own = describe_fields(defaults.data);
  Json& ranges = description["ranges"] = Json::object();
  for (const auto& [key, option] : own.items()) {
    if (!source.takes(key) || !option.contains("max")) continue;
    if (option["min"] != general[key]["min"] || option["max"] != general[key]["max"]) {
      ranges[key] = {{"min", option["min"]}, {"max", option["max"]}};
    }
  }
  return description;
}

}  // namespace

std::string write_experiment(const Experiment& experiment) { return to_json(experiment).dump(); }

std::string write_catalogue() {
  Json catalogue;
  Json& options = catalogue["options"];
  options["data"] = describe_fields(DataSpec{});
  options["column"] = describe_fields(TypeOverride{"", "numeric"});
  options["network"] = describe_fields(NetworkSpec{});
  options["layer"] = describe_fields(LayerSpec{});
  options["training"] = describe_fields(TrainingSpec{});
  for (const Activation& activation : activations()) {
    Json& entry = catalogue["activations"][activation.id];
    entry["rectifier"] = activation.rectifier;
    entry["torch"] = activation.spelling.torch;
    entry["numpy"] = activation.spelling.numpy;
    entry["onnx"] = activation.spelling.onnx;
  }
  for (const Feature& feature : features())
    catalogue["features"].push_back({{"id", feature.id}, {"label", feature.label}});
  for (const Source& source : sources()) catalogue["datasets"].push_back(describe(source));
  catalogue["limits"] = {{"layers", limits::kLayers},
                         {"parameters", limits::kParameters},
                         {"points", limits::kPoints},
                         {"edits", limits::kEdits}};
  return catalogue.dump();
}

}  // namespace mlp
