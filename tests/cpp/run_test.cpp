#include <set>

#include "analysis/description.hpp"
#include "analysis/examples.hpp"
#include "analysis/pictures.hpp"
#include "support.hpp"

// GCC's address sanitizer has this function, but no header for it.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                                         void (*on_free)(const volatile void*));

namespace mlp::test {
namespace {

using Status = Run::Status;

/// Every kind of layer, and everything else that carries state from step to step.
Json everything() {
  return Json::parse(R"({
    "data": {"source": "spiral", "samples": 60, "classes": 3},
    "network": {"hidden": [{"width": 5, "norm": "batch", "dropout": 0.2},
                           {"width": 6, "activation": "gelu", "norm": "layer", "residual": true, "dropout": 0.1}]},
    "training": {"batchSize": 10, "epochs": 200, "patience": 1000, "clipNorm": 1, "l1": 1e-4, "weightDecay": 1e-3},
    "edits": [{"step": 64, "parameter": "0.weight", "index": 3, "value": 0.5}, {"step": 150, "learningRate": 0.003}]})");
}

std::string checksum_after(const Json& document, Step steps) {
  Run run(set_up(document));
  run.advance(steps);
  return checksum_of(run);
}

TEST(Running, AThousandStepsEqualTenSlicesWithPicturesBetween) {
  mlp::Run whole(set_up(everything()));
  whole.advance(1000);
  mlp::Run sliced(set_up(everything()));
  const std::vector<Units> units{{1, 0, 5}, {4, 0, 3}};
  for (int slice = 0; slice < 10; ++slice) {
    sliced.advance(100);
    pictures(sliced, units, describe(sliced).bounds, 9);
    histograms(sliced, units, 8);
    confusion(sliced, sliced.data().split.validation);
    predictions(sliced);
    probe_row(sliced, 3);
    sliced.scores();
  }
  EXPECT_EQ(sliced.step(), 1000);
  EXPECT_EQ(checksum_of(sliced), checksum_of(whole));
  EXPECT_EQ(sliced.history().validation, whole.history().validation);
}

TEST(Running, AllocatesNothing) {
  static int allocations = 0;
  __sanitizer_install_malloc_and_free_hooks([](const volatile void*, std::size_t) { ++allocations; },
                                            [](const volatile void*) {});
  for (const Method& method : methods()) {
    Json document = everything();
    document["training"]["optimizer"] = method.id;
    mlp::Run run(set_up(document));
    ASSERT_GT(std::exchange(allocations, 0), 0);
    run.advance(200);
    EXPECT_EQ(std::exchange(allocations, 0), 0) << method.id;
    EXPECT_EQ(run.step(), 200);
  }
}

TEST(Running, RevisedInAnyOrderEqualsAFreshRun) {
  Json document = everything();
  mlp::Run run(set_up(document));
  const Tables no_tables;
  Random random(11);
  for (int round = 0; round < 25; ++round) {
    run.advance(static_cast<Step>(random.below(3) * 16));
    const auto step = random.below(2) == 0 ? run.step() : static_cast<Step>(random.below(run.step() + 20));
    switch (random.below(4)) {
      case 0:
        document["edits"].push_back({{"step", step}, {"learningRate", random.uniform(0, 0.02)}});
        break;
      case 1:
        document["edits"].push_back(
            {{"step", step}, {"parameter", "0.bias"}, {"index", random.below(2)}, {"value", random.draw()}});
        break;
      case 2:
        if (!document["edits"].empty()) document["edits"].erase(document["edits"].size() - 1);
        break;
      default:
        document["training"]["epochs"] = 10 + random.below(30);
    }
    ASSERT_TRUE(run.revise(prepare(set_up(document).experiment, no_tables, &run.setup())));
    mlp::Run fresh(set_up(document));
    fresh.advance(run.step());
    ASSERT_EQ(checksum_of(run), checksum_of(fresh)) << round;
    ASSERT_EQ(run.learning_rate(), fresh.learning_rate());
    ASSERT_EQ(run.history().train, fresh.history().train) << round;
  }
}

TEST(Running, EachSeedChangesOnlyItsOwnStreams) {
  Json document = everything();
  const auto first = set_up(document);
  document["initSeed"] = 1;
  const auto restarted = set_up(document);
  EXPECT_EQ(restarted.data->table->columns[0].values, first.data->table->columns[0].values);
  EXPECT_EQ(restarted.data->split.validation.rows, first.data->split.validation.rows);
  EXPECT_NE(checksum_after(document, 0), checksum_after(everything(), 0));
  document = everything();
  document["data"]["samples"] = 90;
  document["network"]["hidden"][0]["dropout"] = 0.5;
  EXPECT_EQ(checksum_after(document, 0), checksum_after(everything(), 0));
}

TEST(Running, DivergenceStopsOnTheLastFiniteState) {
  for (const double rate : {0.2, 1.0, 30.0, 1e6}) {
    for (const char* activation : {"linear", "elu"}) {
      const Json document{{"data", {{"source", "plane"}, {"samples", 100}}},
                          {"network", {{"hidden", {{{"activation", activation}}}}}},
                          {"training", {{"optimizer", "sgd"}, {"learningRate", rate}}}};
      SCOPED_TRACE(document.dump());
      const auto setup = set_up(document);
      mlp::Run run(setup);
      run.advance(run.total_steps());
      ASSERT_EQ(run.status(), Status::kDiverged);
      EXPECT_EQ(run.diverged_at(), run.step() + 1);
      EXPECT_TRUE(std::isfinite(run.scores().train.loss + run.scores().validation.loss));

      Trainer unguarded(setup, {});
      for (Step step = 0; step <= run.step(); ++step) {
        if (step == run.step()) {
          EXPECT_EQ(checksum(unguarded.network.parameters()), checksum_of(run));
        }
        unguarded.compute_gradients(step);
        unguarded.update(step, rate);
      }
      const Scores next = Evaluator(setup, unguarded.network).scores(true);
      EXPECT_FALSE(std::isfinite(next.train.loss + next.validation.loss));
    }
  }
}

TEST(Running, StopsOncePatienceRunsOut) {
  Json document = Json::parse(R"({"data": {"source": "spectra"}, "training": {"batchSize": 16, "epochs": 500}})");
  mlp::Run watched(set_up(document));
  double best = INFINITY;
  for (int since_best = 0; since_best < 4 && watched.status() == Status::kTraining;) {
    watched.advance(watched.steps_per_epoch());
    since_best = watched.scores().validation.loss < best ? 0 : since_best + 1;
    best = std::min(best, watched.scores().validation.loss);
  }
  document["training"]["patience"] = 4;
  mlp::Run patient(set_up(document));
  patient.advance(patient.total_steps());
  EXPECT_TRUE(patient.stopped_early());
  EXPECT_EQ(patient.step(), watched.step());
  EXPECT_EQ(checksum_of(patient), checksum_of(watched));
}

TEST(Running, SchedulesSetTheRate) {
  const auto rates = [](const char* schedule) {
    mlp::Run run(set_up(
        Json{{"training", {{"schedule", schedule}, {"learningRate", 1}, {"batchSize", "full"}, {"epochs", 6}}}}));
    std::vector<double> thousandths;
    for (; run.status() == Status::kTraining; run.advance(1))
      thousandths.push_back(std::round(run.learning_rate() * 1000));
    return thousandths;
  };
  EXPECT_EQ(rates("step"), (std::vector<double>{1000, 1000, 100, 100, 10, 10}));
  EXPECT_EQ(rates("cosine"), (std::vector<double>{1000, 933, 750, 500, 250, 67}));
}

TEST(Batching, UsesEveryRowOnceAnEpochAndLeavesBatchNormNoSingleRow) {
  for (const auto& [norm, expected] : {std::pair{"none", std::vector<std::size_t>{8, 8, 1}}, {"batch", {8, 9}}}) {
    const auto setup = set_up(Json{{"data", {{"samples", 17}, {"validation", 0}}},
                                   {"network", {{"hidden", {{{"norm", norm}}}}}},
                                   {"training", {{"batchSize", 8}}}});
    Batches batches(setup.experiment, *setup.data, Random(1));
    std::set<std::vector<Index>> orders;
    for (Step step = 0; step < 3 * batches.per_epoch();) {
      std::vector<Index> order;
      for (const std::size_t size : expected) {
        const auto rows = batches.rows_at(step++);
        EXPECT_EQ(rows.size(), size);
        order.insert(order.end(), rows.begin(), rows.end());
      }
      EXPECT_TRUE(std::ranges::is_permutation(order, setup.data->split.train.rows));
      orders.insert(order);
    }
    EXPECT_EQ(orders.size(), 3);
  }
}

}  // namespace
}  // namespace mlp::test
