#include "sim/store/snapshot.h"

#include "sim/measure/measure.h"
#include "sim/store/array_file.h"
#include "tests/model/speech.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

Snapshot random_snapshot(int seed, std::size_t sentences) {
  Settings settings;
  settings.learner = small_config(1 + seed % 4);
  settings.learner.half_life = seed % 3;
  const auto learner = make_learner(settings.learner);
  hear_all(*learner, random_sentences(seed, sentences, 1 + sentences));
  learner->set_month(2);
  Snapshot snapshot{
      "{}", seed, true, learner->state(), {{UINT64_MAX, 0}, {9, 0}, {2}, {{"corpus", "child", 9}}}};
  Seconds seconds;
  measure(snapshot, settings, seconds);
  return snapshot;
}

TEST(SnapshotProperty, ComesBackWhole) {
  Scratch scratch;
  for (int seed = 0; seed < 24; ++seed) {
    const Snapshot written = random_snapshot(seed, std::size_t{20} * seed);
    write_snapshot(scratch.path("a.lxs"), written);
    const Snapshot read = read_snapshot(scratch.path("a.lxs"));
    EXPECT_TRUE(read.learner.vocabulary == written.learner.vocabulary);
    EXPECT_TRUE(read.learner.model("skipgram") == written.learner.model("skipgram"));
    EXPECT_TRUE(*read.learner.counts == *written.learner.counts);
    EXPECT_TRUE(read.learner.model("svd").get<Matrix>("vectors") ==
                written.learner.model("svd").get<Matrix>("vectors"));
    EXPECT_EQ(read.measurement.networks.at(1).words.levels.at(0).density,
              written.measurement.networks[1].words.levels[0].density);
    EXPECT_EQ(read.heard.digests, written.heard.digests);
    write_snapshot(scratch.path("b.lxs"), read);
    EXPECT_TRUE(contents_of(scratch.path("a.lxs")) == contents_of(scratch.path("b.lxs")))
        << "seed " << seed;
  }
}

TEST(Snapshot, AnyFlippedBitOrLostEndIsAnError) {
  Scratch scratch;
  write_snapshot(scratch.path("a.lxs"), random_snapshot(0, 3));
  const std::string sound = contents_of(scratch.path("a.lxs"));
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string flipped = sound;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
    // New names, since a file system may sync a file that is cut and rewritten.
    for (const std::string& damaged : {flipped, sound.substr(0, at)}) {
      const std::string path = scratch.write("b.lxs", damaged);
      ASSERT_THROW(read_snapshot(path), DataError) << "byte " << at;
      std::filesystem::remove(path);
    }
  }
}

TEST(Snapshot, FromALaterVersionSaysSo) {
  Scratch scratch;
  std::string bytes = contents_of(TEST_DATA "/synthetic-format-1.lxs");
  bytes.at(8) = static_cast<char>(kFormatVersion + 1);
  EXPECT_THAT(error_of([&] { read_snapshot(scratch.write("a.lxs", bytes)); }),
              HasSubstr("upgrade lexigrow"));
}

TEST(ArrayFile, TellsItsVersionAndAMissingArrayFromDamage) {
  ArrayReader file(TEST_DATA "/synthetic-format-1.lxs", "snapshot");
  EXPECT_EQ(file.version(), 1);
  EXPECT_FALSE(file.has("later/array"));
  std::vector<float> values;
  EXPECT_THAT(error_of([&] { file.array("later/array", values); }),
              HasSubstr("is sound, but has no array later/array"));
}

TEST(Snapshot, ThatDoesNotFitTogetherIsAnError) {
  Scratch scratch;
  Snapshot snapshot = random_snapshot(0, 9);
  snapshot.learner.vocabulary.admitted.back() = 1000;
  write_snapshot(scratch.path("a.lxs"), snapshot);
  EXPECT_THROW(read_snapshot(scratch.path("a.lxs")), DataError);
}

TEST(Snapshot, OfFormatOneStillOpensWhole) {
  Snapshot snapshot = read_snapshot(TEST_DATA "/synthetic-format-1.lxs");
  const Settings settings = settings_from_json(snapshot.settings);
  EXPECT_EQ(snapshot.learner.month, 60);
  EXPECT_EQ(snapshot.learner.vocabulary.tokens, 6196);
  EXPECT_EQ(skipgram_of(snapshot.learner).words.rows(), 59);
  EXPECT_EQ(settings.learner.dimensions, 8);

  // What it stores agrees with what this release computes from its counts and vectors.
  const Measurement stored = std::exchange(snapshot.measurement, {});
  snapshot.learner.models.erase("svd");
  Seconds seconds;
  measure(snapshot, settings, seconds);
  EXPECT_EQ(snapshot.measurement.diversity, stored.diversity);
  for (const std::size_t model : {0, 1}) {
    EXPECT_EQ(snapshot.measurement.networks.at(model).words.levels[0].density,
              stored.networks.at(model).words.levels[0].density);
  }
  const auto learner = make_learner(settings.learner, {}, snapshot.learner);
  const Texts& words = snapshot.learner.vocabulary.words;
  hear_all(*learner, {{words[snapshot.learner.vocabulary.admitted[0]],
                       words[snapshot.learner.vocabulary.admitted[1]]}});
  EXPECT_EQ(skipgram_of(learner->state()).pairs, skipgram_of(snapshot.learner).pairs + 2);
}

TEST(LargeSnapshot, MayExceedTwoGibibytes) {
  if (std::getenv("LEXIGROW_LARGE_TESTS") == nullptr)
    GTEST_SKIP() << "set LEXIGROW_LARGE_TESTS; it needs 2.3 GB of memory and of disk";
  constexpr std::size_t kRows = 280'000;
  Scratch scratch;
  {
    Snapshot snapshot;
    WordTallies& tallies = snapshot.learner.vocabulary;
    tallies.words = {"a"};
    tallies.frequency = tallies.alone = tallies.ending = tallies.utterance_tokens =
        tallies.episodes = {1};
    tallies.admitted.resize(kRows);
    tallies.admission_month.resize(kRows);
    snapshot.learner.counts = std::make_shared<Counts>(Counts{{0, 0}, {}, {}});
    Matrix vectors(kRows, 2000);
    vectors.row(kRows - 1).back() = 7;
    snapshot.learner.models["svd"].arrays["vectors"] = std::move(vectors);
    write_snapshot(scratch.path("a.lxs"), snapshot);
  }
  EXPECT_GT(std::filesystem::file_size(scratch.path("a.lxs")), std::uint64_t{1} << 31);
  EXPECT_EQ(read_snapshot(scratch.path("a.lxs"))
                .learner.model("svd")
                .get<Matrix>("vectors")
                .row(kRows - 1)
                .back(),
            7);
}

TEST(ArrayFile, HoldsWholeNumbersOfEveryWidth) {
  Scratch scratch;
  for (const std::size_t size : {1, 12, 13, 127, 128, 65536, 65537, 140000}) {
    std::vector<std::uint64_t> widest(size, UINT64_MAX);
    std::vector<std::uint64_t> mixed(size);
    std::vector<double> counts(size);
    for (std::size_t i = 0; i < size; ++i) {
      mixed[i] = (std::uint64_t{1} << i / 2 % 64) - i % 2;
      counts[i] = static_cast<double>(i);
    }
    counts.back() = 0.5;  // so that the last chunk alone is not whole
    ArrayWriter written(scratch.path("n"), "test");
    written.array("mixed", mixed);
    written.array("widest", widest);
    written.array("counts", counts);
    written.commit();
    ArrayReader file(scratch.path("n"), "test");
    const auto expect = [&]<class T>(const std::string& name, const std::vector<T>& values) {
      std::vector<T> read;
      file.array(name, read);
      EXPECT_TRUE(read == values) << name << " " << size;
    };
    expect("mixed", mixed);
    expect("widest", widest);
    expect("counts", counts);
  }
}

TEST(ArrayFile, HoldsAMatrixOfSeveralChunks) {
  Scratch scratch;
  Matrix written(3000, 100);
  for (std::size_t row = 0; row < written.rows(); ++row)
    written.row(row)[row % 100] = static_cast<float>(row);
  ArrayWriter file(scratch.path("m"), "test");
  file.matrix("m", written);
  file.commit();
  Matrix read;
  ArrayReader(scratch.path("m"), "test").matrix("m", read);
  EXPECT_TRUE(read == written);
}

}  // namespace
}  // namespace lexigrow
