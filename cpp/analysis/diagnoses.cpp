#include "analysis/diagnoses.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/statistics.hpp"
#include "analysis/symptoms.hpp"
#include "core/lookup.hpp"

namespace mlp {
namespace {

using Finding = std::optional<Diagnosis>;

class Examination {
 public:
  explicit Examination(const Run& run)
      : run_(run),
        experiment_(run.setup().experiment),
        optimizer_(experiment_.training.optimizer),
        course_(run),
        travel_(travel_of(run)) {}

  std::vector<Diagnosis> diagnose() {
    std::vector<Diagnosis> found;
    const auto note = [&](const Finding& finding) {
      if (finding) found.push_back(*finding);
    };
    if (run_.status() == Run::Status::kDiverged) {
      layers_ = layer_statistics(run_);
      note(divergence());
      note(unscaled_inputs());
      return found;
    }
    note(overfitting());
    // Whatever its insides look like, a network that fits its training rows has no other way left to fail.
    if (course_.lately > 0.02 * course_.chance) {
      layers_ = layer_statistics(run_);
      note(unscaled_inputs());
      // Weights that began or were forced too near zero silence units and gradients too, as a side effect.
      if (!starts_at_zero() && !crushed()) {
        note(dead_units());
        note(vanishing_gradients());
      }
      if (found.empty() || found.front().id != "overfitting") note(stall(found.empty() ? nullptr : &found.front()));
    }
    return found;
  }

 private:
  Diagnosis divergence() const {
    const auto largest = std::ranges::max_element(layers_, {}, [](const auto& layer) { return layer.weights.peak; });
    const Index stage = largest - layers_.begin() + 1;
    Diagnosis found{"diverged", "rate-high", course_.soaring_since, stage, largest->weights.peak};
    // The penalty's share of an update multiplies each weight by 1 − rate × λ, which overshoots past −1 at 2. Adaptive
    // methods rescale the penalty's gradient, so only decoupled decay can do that to them.
    const bool decoupled = lookup(methods(), optimizer_.method).decoupled_decay;
    const double l2 = plain() ? optimizer_.l2 : 0;
    const double decay = plain() || decoupled ? optimizer_.weight_decay : 0;
    const double pull = run_.learning_rate() * (l2 + decay);
    const bool coasting = plain() && optimizer_.momentum > 0.98;
    if (edited_wildly()) {
      found.cause = "edit";
    } else if (pull > 1) {
      found.cause = l2 >= decay ? "l2" : "decay";
      found.amount = 1 - pull;
    } else if (unscaled_inputs()) {
      found.cause = "inputs";
    } else if (target_is_large()) {
      found.cause = "target";
    } else if (starts_large()) {
      found.cause = "start-large";
    } else if (coasting) {
      found.cause = "momentum";
    }
    return found;
  }

  Finding unscaled_inputs() const {
    constexpr double kTooFar = 30;
    if (experiment_.data.standardize) return {};
    const std::vector<double> sizes = input_sizes(run_);
    if (sizes.empty()) return {};
    const auto largest = std::ranges::max_element(sizes);
    std::vector<double> others = sizes;
    std::erase(others, 0.0);  // a constant input
    const double usual = others.empty() ? 0 : median_of(others);
    const std::vector<std::int32_t> unit{static_cast<std::int32_t>(largest - sizes.begin())};
    if (*largest > kTooFar * usual) return Diagnosis{"unscaled-inputs", "uneven", 0, 0, *largest / usual, unit, sizes};
    if (*largest > kTooFar) return Diagnosis{"unscaled-inputs", "large", 0, 0, *largest, unit, sizes};
    if (*largest > 0 && *largest < 1 / (3 * kTooFar)) {
      return Diagnosis{"unscaled-inputs", "small", 0, 0, *largest, unit, sizes};
    }
    return {};
  }

  /// Of the layers that have lost half their units, the one that has lost the largest share.
  Finding dead_units() const {
    Finding worst;
    for (Index i = 0; i < std::ssize(layers_); ++i) {
      const auto width = static_cast<double>(run_.network().columns()[i].linear->bias.size());
      const double share = static_cast<double>(layers_[i].dead.size()) / width;
      if (share < 0.5 || (worst && share <= worst->amount)) continue;
      worst = Diagnosis{"dead-units", "rectifier", course_.level_since, i + 1, share, layers_[i].dead};
    }
    // Leaky units would not die of an overlarge rate, but neither would they learn.
    const bool hot = !plain() && optimizer_.method != "adagrad" && run_.learning_rate() > 0.3;
    if (worst && (hot || overshoots())) worst->cause = "rate-high";
    return worst;
  }

  /// What backpropagation delivers to the first layer, against what it set out with.
  Finding vanishing_gradients() const {
    std::vector<double> sizes{NAN};  // no gradient is taken at the inputs
    for (const LayerStatistics& layer : layers_) sizes.push_back(layer.errors.size);
    const double ratio = sizes.back() / sizes[1];
    const bool cut_off_by_dead_units = dead_units().has_value();
    if (!(ratio > 300) || course_.least < 0.5 * course_.chance || cut_off_by_dead_units) return {};
    const char* cause = overshoots() ? "rate-high" : "depth";
    if (starts_large()) cause = "start-large";
    if (uses("step")) cause = "step";
    return Diagnosis{"vanishing-gradients", cause, course_.level_since, 1, ratio, {}, sizes};
  }

  /// No better than guessing, and going nowhere. Healthy runs can begin on a plateau, so they are given time.
  Finding stall(const Diagnosis* deeper) const {
    constexpr Step kLongestPlateau = 3000;
    const bool waited = run_.status() == Run::Status::kFinished ||
                        run_.step() >= std::clamp<Step>(run_.total_steps() / 2, 100, kLongestPlateau);
    const bool falling = course_.lately < 0.95 * course_.earlier && course_.lately < 3 * course_.chance;
    const bool learning = (falling || course_.least < 0.5 * course_.chance) && !bouncing();
    if (!waited || learning || course_.lately < 0.85 * course_.chance) return {};
    Diagnosis found{"stalled", stall_cause(), course_.level_since, -1, course_.lately};
    if (deeper != nullptr) found.cause = deeper->id == "unscaled-inputs" ? "inputs" : deeper->cause;
    if (found.cause == "narrow") {
      const std::vector<NeuronColumn>& columns = run_.network().columns();
      const auto width = [](const NeuronColumn& column) { return column.linear->bias.size(); };
      found.stage = std::ranges::min_element(columns.begin(), columns.end() - 1, {}, width) - columns.begin() + 1;
    }
    return found;
  }

  const char* stall_cause() const {
    const std::vector<LayerSpec>& hidden = experiment_.network.hidden;
    if (edited_wildly()) return "edit";
    if (starts_at_zero()) return experiment_.network.init == "zeros" ? "start-zero" : "start-small";
    if (crushed()) return strongest_penalty();
    if (target_is_large()) return "target";
    if (starts_large()) return "start-large";
    if (overshoots()) return plain() && optimizer_.momentum > 0.98 ? "momentum" : "rate-high";
    if (uses("step")) return "step";
    if (std::ranges::any_of(hidden, [](const LayerSpec& layer) { return layer.dropout > 0.6; })) return "dropout";
    const bool crawling = travel_.moved < 0.3 * travel_.start && course_.jitter < 1e-4;
    if (crawling && plain() && optimizer_.clip_norm > 0 && optimizer_.clip_norm < 0.05) return "clipping";
    // At an ordinary rate, a linear network barely moves because it is already as good as it can be.
    const bool straight = std::ranges::count(hidden, "linear", &LayerSpec::activation) == std::ssize(hidden);
    const bool ordinary_rate = experiment_.training.learning_rate >= (plain() ? 0.01 : 0.001);
    if (crawling && !(straight && ordinary_rate)) return "rate-low";
    if (std::ranges::count(hidden, "sigmoid", &LayerSpec::activation) > 3) return "depth";
    return straight ? "linear" : "narrow";
  }

  /// The validation loss has stayed well above its best, while the training loss went on falling.
  Finding overfitting() const {
    const double rise = course_.validation_lately - course_.best_validation;
    const auto rose_by = [&](double of_best, double of_chance) {
      return rise > of_best * course_.best_validation && rise > of_chance * course_.chance;
    };
    // One stray example can cost a classifier this much, where a squared error has no such leaps.
    const bool worse = run_.data().targets.task == Task::kRegression ? rose_by(0.25, 0.04) : rose_by(0.15, 0.15);
    const bool fitting = course_.lately < course_.train_at_best && course_.least < 0.6 * course_.validation_lately;
    if (!worse || !fitting) return {};
    return Diagnosis{"overfitting", "memorising", course_.best_step, -1, course_.best_validation};
  }

  bool plain() const { return optimizer_.method == "sgd"; }
  bool uses(std::string_view activation) const {
    const std::vector<LayerSpec>& hidden = experiment_.network.hidden;
    return std::ranges::contains(hidden, activation, &LayerSpec::activation);
  }
  bool edited_wildly() const {
    return std::ranges::any_of(experiment_.edits, [&](const Edit& edit) {
      return !edit.parameter.empty() && edit.step <= run_.step() + 1 && std::abs(edit.value) > 100;
    });
  }
  bool starts_at_zero() const {
    const NetworkSpec& network = experiment_.network;
    const bool tiny = network.init == "zeros" || network.init_scale < 0.03;
    return tiny && !network.hidden.empty() && travel_.now < 0.03;
  }
  bool starts_large() const {
    return travel_.start > 0.9 && (experiment_.network.init != "auto" || experiment_.network.init_scale > 1) &&
           course_.start > 3 * course_.chance;
  }
  bool target_is_large() const {
    return run_.data().targets.task == Task::kRegression && !experiment_.data.standardize_target && course_.chance > 30;
  }
  bool crushed() const {
    return optimizer_.l1 + optimizer_.l2 + optimizer_.weight_decay >= 1e-3 && travel_.now < 0.5 * travel_.start &&
           course_.least > 0.85 * course_.chance;
  }
  const char* strongest_penalty() const {
    // At the small weights that it leads to, L1 pulls much harder than L2 of the same strength.
    if (10 * optimizer_.l1 > std::max(optimizer_.l2, optimizer_.weight_decay)) return "l1";
    return optimizer_.l2 >= optimizer_.weight_decay ? "l2" : "decay";
  }
  bool bouncing() const { return course_.jitter > 0.02; }
  /// The weights were thrown far, and have nothing to show for it.
  bool overshoots() const {
    return course_.lately > 0.85 * course_.chance && (bouncing() || travel_.moved > 10 * travel_.start);
  }

  const Run& run_;
  const Experiment& experiment_;
  const OptimizerSpec& optimizer_;
  Course course_;
  Travel travel_;
  std::vector<LayerStatistics> layers_;
};

}  // namespace

std::vector<Diagnosis> diagnose(const Run& run) {
  constexpr Step kSettled = 50;  // the first updates of any run are rough
  constexpr Step kShortest = 20;
  const Run::Status status = run.status();
  const bool settled = run.step() >= (status == Run::Status::kFinished ? kShortest : kSettled);
  if (run.data().split.train.size() == 0 || (status != Run::Status::kDiverged && !settled)) return {};
  return Examination(run).diagnose();
}

}  // namespace mlp
