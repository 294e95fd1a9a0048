#include "experiment/prepare.hpp"

#include <utility>

#include "core/lookup.hpp"
#include "experiment/sizes.hpp"
#include "experiment/sources.hpp"

namespace mlp {
namespace {

/// A tanh output that is compared with the target directly aims at ±1.
Coding coding_for(const Experiment& experiment) {
  const std::string& loss = experiment.training.loss;
  const bool direct = loss != "auto" && lookup(losses(), loss).link == Link::kIdentity;
  return {loss == "cross-entropy", direct && experiment.network.output == "tanh" ? -1.0F : 0.0F};
}

std::shared_ptr<const Table> supplied_table(const DataSpec& data, const Tables& tables) {
  if (lookup(sources(), data.source).generator != nullptr) return nullptr;
  const auto found = tables.find(data.source);
  if (found == tables.end()) throw Refusal("data.source", "needs its table, and none is loaded");
  if (found->second->rows() == 0) throw Refusal("data.source", "the table has no rows");
  return found->second;
}

std::shared_ptr<const Dataset> make_dataset(const Experiment& experiment, std::shared_ptr<const Table> table,
                                            std::optional<Rc4Random>& text_stream) {
  const Random random(experiment.seed);
  DataSpec data = experiment.data;
  if (table) {
    check_sizes_to_prepare(experiment, *table);
  } else {
    check_sizes_to_generate(experiment);
    Random own_stream = random.fork(Stream::kData);
    RandomSource& draws =
        data.text_seed.empty() ? static_cast<RandomSource&>(own_stream) : text_stream.emplace(data.text_seed);
    Samples samples = generate(lookup(sources(), data.source).generator, data, draws);
    data.target = samples.targets;
    data.task = samples.task;
    table = std::make_shared<const Table>(std::move(samples.table));
  }
  return std::make_shared<const Dataset>(table, data, has_features(data), coding_for(experiment),
                                         random.fork(Stream::kSplit));
}

const Loss& choose_loss(const std::string& id, const Dataset& data) {
  const Task task = data.targets.task;
  const bool one_of_many = task == Task::kClassification && data.output_count() > 1;
  const char* suited = task == Task::kRegression ? "mse" : (one_of_many ? "cross-entropy" : "bce");
  const Loss& loss = lookup(losses(), id == "auto" ? suited : id);
  if ((loss.link == Link::kSoftmax && !one_of_many) || (loss.link == Link::kSigmoid && task == Task::kRegression)) {
    throw Refusal("training.loss", id + " does not suit a " + task_id(task) + " task; use " + suited + " or auto");
  }
  return loss;
}

void check_can_run(const Experiment& experiment, const Dataset& data) {
  const TrainingSpec& training = experiment.training;
  const Index rows = data.split.train.size();
  if (training.rows_in_batch(rows) == 1 && experiment.network.has_batch_norm()) {
    throw Refusal("training.batchSize", "batch norm needs at least 2 training rows in a batch");
  }
  if (training.patience > 0 && rows > 0 && data.split.validation.size() == 0) {
    throw Refusal("training.patience", "needs validation rows to watch, and none are held out");
  }
}

}  // namespace

Setup prepare(Experiment experiment, const Tables& tables, const Setup* earlier) {
  const std::shared_ptr<const Table> table = supplied_table(experiment.data, tables);
  if (table && experiment.data.target.empty()) experiment.data.target = {guess_target(*table)};

  const bool same_data = earlier != nullptr && earlier->experiment.seed == experiment.seed &&
                         earlier->experiment.data == experiment.data &&
                         earlier->data->coding == coding_for(experiment) && (!table || table == earlier->data->table);
  std::optional<Rc4Random> text_stream = same_data ? earlier->text_stream : std::nullopt;
  const std::shared_ptr<const Dataset> data = same_data ? earlier->data : make_dataset(experiment, table, text_stream);
  const Loss& loss = choose_loss(experiment.training.loss, *data);
  check_sizes_to_train(experiment, *data);
  check_can_run(experiment, *data);
  return {std::move(experiment), data, &loss, text_stream};
}

}  // namespace mlp
