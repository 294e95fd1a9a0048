#include "support.hpp"

namespace mlp::test {
namespace {

TEST(Document, KeepsNothingOfAFileWithNoDigest) {
  const Reading reading = read_experiment(R"({"version": 1, "data": {"source": "table", "file": {"name": "t.csv"}}})");
  ASSERT_EQ(reading.problems.size(), 1);
  EXPECT_EQ(reading.problems.front().path, "data.file");
  EXPECT_EQ(reading.experiment.data.file, TableFile{});
}

}  // namespace
}  // namespace mlp::test
