#include "io/image_file.h"
#include "support/program.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class Farm : public Program {
protected:
    void render(Words words) {
        words.insert(words.begin(), {"render", example, "--device=cpu", "--resolution=48,27", "--samples=14"});
        ASSERT_EQ(run(words), 0) << said;
    }

    void render_parts(const Words& words) {
        for (int shard = 1; shard <= 3; ++shard) {
            Words own{formatted("--shard={}/3", shard), "-o", formatted("{}.exr", shard)};
            own.append_range(words);
            render(own);
        }
    }

    double apart(const std::string& one, const std::string& other) {
        return distance(value_or_fail(load_radiance(folder / one)), value_or_fail(load_radiance(folder / other)));
    }
};

TEST_F(Farm, MergedPartsAreWhatOneMachineMakes) {
    render_parts({"--denoise=off"});
    ASSERT_EQ(run({"merge", "3.exr", "1.exr", "2.exr", "-o", "merged.exr"}), 0) << said;
    EXPECT_THAT(said, HasSubstr("14 samples"));
    render({"--denoise=off", "-o", "whole.exr"});
    render({"--denoise=off", "-o", "other.exr", "--seed=1"});
    // They take the same samples, and only roulette parts some of their paths.
    EXPECT_LT(apart("merged.exr", "whole.exr"), 0.15 * apart("other.exr", "whole.exr"));
}

TEST_F(Farm, AMergeIsDenoisedExposedAndGradedAsTheShardsWereTold) {
    const Words look{"--exposure=1", "--tonemap=agx", "--set=look.saturation=0.5", "--background=transparent"};
    render_parts(look);
    ASSERT_EQ(run({"merge", "1.exr", "2.exr", "3.exr", "-o", "merged.png"}), 0) << said;
    Words whole{"-o", "whole.png"};
    whole.append_range(look);
    render(whole);
    EXPECT_LT(apart("merged.png", "whole.png"), 0.01);
}

TEST_F(Farm, AMergeNamesEachPartThatIsMissingOrDoesNotBelong) {
    render_parts({});
    render({"--shard=2/3", "--seed=5", "-o", "stranger.exr"});
    render({"-o", "whole.exr", "--denoise=off"});
    folder.write("short.exr", read(folder / "2.exr").substr(0, 3000));
    folder.write("a.png", "the old picture");
    for (const auto& [second, fault] : {std::pair{"lost.exr", "shard 2/3 is missing"},
                                        {"stranger.exr", "stranger.exr doesn't belong"},
                                        {"1.exr", "are both shard 1/3"},
                                        {"whole.exr", "whole.exr: it is not a part"},
                                        {"short.exr", "short.exr: "}}) {
        EXPECT_EQ(run({"merge", "1.exr", second, "3.exr", "-o", "a.png"}), 1) << second;
        EXPECT_THAT(said, HasSubstr(fault));
        EXPECT_EQ(read(folder / "a.png"), "the old picture");
    }
    EXPECT_EQ(run({"merge", "1.exr", "2.exr", "3.exr", "-o", "2.exr"}), 2);
}

// These submit jobs, so they run only on the cluster that .ci/slurm starts.
class Slurm : public Farm {
protected:
    void SetUp() override {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any.
        if (std::getenv("CANDELA_TEST_CLUSTER") == nullptr) GTEST_SKIP() << "it runs under .ci/slurm";
    }

    std::string ask(const Words& words) {
        Process tool(words, folder / "tool");
        EXPECT_EQ(tool.finish(), 0) << tool.said();
        return tool.said();
    }

    bool drains() {
        return eventually([&] { return ask({"squeue", "--noheader"}).empty(); });
    }

    const std::string odd = "it's $(touch hit) `touch hit` \"a\"; %j\n#SBATCH -b";
};

TEST_F(Slurm, APictureIsMergedAfterATaskWasKilledAndRequeued) {
    std::filesystem::copy(example, folder / (odd + ".glb"));
    const Words words{"render", odd + ".glb", "--device=cpu", "--threads=1", "--resolution=96,54", "--samples=600"};
    Words submit = words;
    submit.insert(submit.end(), {"-o", odd + ".png", "--slurm=3"});
    ASSERT_EQ(run(submit), 0) << said;
    const std::string task = said.substr(4, said.find(':') - 4) + "_1";
    ASSERT_TRUE(eventually([&] { return ask({"squeue", "--noheader", "--format=%T", "--job", task}) == "RUNNING\n"; }));
    ask({"scontrol", "requeue", task});
    // Slurm would otherwise hold it for two minutes.
    ASSERT_TRUE(eventually([&] { return ask({"squeue", "--noheader", "--format=%T", "--job", task}) == "PENDING\n"; }));
    EXPECT_FALSE(exists(folder / (odd + ".png.parts/1.exr")));
    ask({"scontrol", "update", "JobId=" + task, "StartTime=now"});
    ASSERT_TRUE(drains());
    EXPECT_THAT(ask({"scontrol", "show", "job", task}), HasSubstr("Restarts=1"));

    Words whole = words;
    whole.insert(whole.end(), {"-o", "whole.png", "--threads=2"});
    ASSERT_EQ(run(whole), 0) << said;
    EXPECT_LT(apart(odd + ".png", "whole.png"), 0.01);
    EXPECT_FALSE(exists(folder / (odd + ".png.parts")));
    EXPECT_FALSE(exists(folder / "hit"));
}

TEST_F(Slurm, ABatchIsSharedAmongTasks) {
    for (const std::string& name : {odd, std::string("b"), std::string("c")})
        folder.write("in/" + name + ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_EQ(run({"render", "in", "-o", odd + "/{name}.png", "--mode=raster", "--resolution=16,16", "--slurm=2",
                   "--sbatch=--output=log-%a"}),
              0)
        << said;
    ASSERT_TRUE(drains());
    for (const std::string& name : {odd, std::string("b"), std::string("c")})
        EXPECT_TRUE(exists(folder / odd / (name + ".png")));
    for (const char* log : {"log-1", "log-2"}) EXPECT_THAT(read(folder / log), HasSubstr(R"("status":"done")"));
    EXPECT_FALSE(exists(folder / "hit"));
}

}  // namespace
}  // namespace candela::testing
