#include "cli/commands.h"

#include <csignal>
#include <print>

#include "cli/arguments.h"
#include "cli/progress_bar.h"
#include "cli/render.h"
#include "cli/steps.h"
#include "core/text.h"
#include "engine/devices.h"
#include "engine/model_info.h"
#include "player/viewer.h"

namespace candela::cli {
namespace {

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
        case Arguments::Command::merge:
            merge(arguments);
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
