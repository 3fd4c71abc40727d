#include "cli/commands.h"

#include <csignal>
#include <print>

#include "cli/arguments.h"
#include "cli/progress_bar.h"
#include "cli/supervisor.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "core/text.h"
#include "engine/devices.h"
#include "engine/model_info.h"
#include "engine/still.h"
#include "player/viewer.h"

namespace candela::cli {
namespace {

void warn(const Warnings& warnings) {
    for (const std::string& warning : warnings) std::println(stderr, "warning: {}", printable(warning));
}

Entity open(Scene& scene, const Arguments& arguments) {
    Entity entity{};
    with_threads(arguments.settings.threads.value_or(0),
                 [&] { entity = value_or_fail(open_model(scene, arguments.model)); });
    if (arguments.command != Arguments::Command::info) warn(scene.find<ModelInstance>(entity)->model->warnings);
    return entity;
}

std::string describe(const Still& still, const Settings& settings) {
    std::string text = formatted("{}x{} on {}", settings.resolution.x, settings.resolution.y, still.device);
    if (still.depth.empty()) text += formatted(", {:.0f} samples a pixel", still.samples);
    if (!still.picture.empty()) text += formatted(", exposure {}", still.exposure);
    return text;
}

void print_timings(FILE* stream, const Profile& profile) {
    for (const Span& span : profile.spans())
        std::println(stream, "{:10.1f} ms  {:{}}{}", span.milliseconds, "", 2 * span.depth, span.name);
}

void render_one(const Arguments& arguments) {
    const Profile profile;
    const Settings& settings = arguments.settings;
    const Colours colours = value_or_fail(check_output(arguments.output, settings));
    Scene scene;
    const Entity entity = open(scene, arguments);
    value_or_fail(check_spares_sources(arguments.output, *scene.find<ModelInstance>(entity)->model));
    const Still still = value_or_fail(render_still(scene, settings, colours, ProgressBar(arguments.quiet).monitor()));
    warn(still.warnings);
    if (!still.drew_something && !still.partial) warn({"nothing is in view"});

    std::filesystem::path path = arguments.output;
    if (still.partial) path.replace_extension(".partial" + path.extension().string());
    value_or_fail(save_still(path, still, settings));
    if (still.partial) throw Failure({"stopped; the picture so far is in " + path.string(), Error::Kind::cancelled});

    if (!arguments.quiet)
        std::println("{}: {}, {:.2f} s", printable(path.string()), describe(still, settings), profile.now_ms() / 1000);
    if (!arguments.timings) return;
    print_timings(stdout, profile);
    for (const PassTime& pass : still.passes)
        std::println("{:10.1f} ms  on the device: {}", pass.milliseconds, pass.name);
}

void render(Arguments arguments) {
    if (!arguments.list.empty()) arguments.inputs.append_range(read_list(arguments.list));
    if (arguments.inputs.empty()) fail_usage("MODEL is required; see --help");
    Batch batch{find_models(arguments.inputs),
                arguments.model,
                arguments.settings,
                arguments.series,
                OutputPattern(arguments.output.string()),
                arguments.transforms.empty() ? OutputPattern() : OutputPattern(arguments.transforms),
                arguments.shard,
                arguments.overwrite};
    const bool is_one = batch.items.size() == 1 && !batch.output.has_fields() && !batch.series.any() &&
                        !batch.series.duration && batch.transforms.empty() && batch.shard.count == 1;
    if (is_one) {
        arguments.model.path = batch.items[0].model;
        arguments.output = batch.output.fill(batch.items[0]);
        render_one(arguments);
    } else {
        supervise(value_or_fail(prepare_batch(std::move(batch))), arguments.quiet);
    }
}

void view(const Arguments& arguments) {
    const auto say = [](const std::string& line) {
        std::println("{}", line);
        std::fflush(stdout);
    };
    value_or_fail(player::view(arguments.model, arguments.settings,
                               {arguments.shaders, say, [](const std::string& fault) { warn({fault}); }}));
}

void benchmark(const Arguments& arguments) {
    Scene scene;
    const Entity entity = open(scene, arguments);
    const std::string table = value_or_fail(run_benchmark(scene, entity, arguments.settings, arguments.plan,
                                                          arguments.output, ProgressBar(arguments.quiet).monitor()));
    if (!arguments.quiet || !arguments.plan.earlier.empty()) std::print("{}", table);
}

void info(const Arguments& arguments) {
    const Profile profile;
    Scene scene;
    const Entity entity = open(scene, arguments);
    std::print("{}", arguments.json ? model_info_json(scene, entity) : model_info_text(scene, entity));
    if (arguments.timings) print_timings(arguments.json ? stderr : stdout, profile);
}

// As Markdown, which is also how docs/settings.md holds it.
void list_settings() {
    Settings defaults;
    std::println("| Key | Default | Takes | Meaning |\n| --- | --- | --- | --- |");
    for (const BoundField& field : bind_settings(defaults)) {
        std::println("| `{}` | {} | {} | {} |", field.key, field.get(), field.form, field.help);
    }
}

void execute(const Arguments& arguments) {
    switch (arguments.command) {
        case Arguments::Command::print:
            std::print("{}", arguments.text);
            break;
        case Arguments::Command::render:
            render(arguments);
            break;
        case Arguments::Command::view:
            view(arguments);
            break;
        case Arguments::Command::benchmark:
            benchmark(arguments);
            break;
        case Arguments::Command::info:
            info(arguments);
            break;
        case Arguments::Command::doctor:
            std::print("{}", describe_machine());
            break;
        case Arguments::Command::settings:
            list_settings();
            break;
    }
}

}  // namespace

int run(std::span<const char* const> words) {
    // Past a limit on the size of files, a write then fails with a message.
    std::signal(SIGXFSZ, SIG_IGN);
    const Result<> result = guarded([&] { execute(value_or_fail(parse_arguments(words))); });
    if (result) return 0;
    std::println(stderr, "candela: {}", printable(result.error().message));
    const Error::Kind kind = result.error().kind;
    return kind == Error::Kind::usage ? 2 : kind == Error::Kind::cancelled ? 130 : 1;
}

}  // namespace candela::cli
