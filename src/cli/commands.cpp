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
#include "io/scene/scene_file.h"
#include "player/viewer.h"
#include "runtime/package/package.h"
#include "runtime/reference.h"

namespace candela::cli {
namespace {

void say(const std::string& text) {
    // A script's lines and columns stay, and nothing else in its text can drive a terminal.
    for (const auto line : text | std::views::split('\n')) {
        std::println("{}", join(std::vector(std::from_range,
                                            line | std::views::split('\t') | std::views::transform([](auto cell) {
                                                return printable(std::string_view(cell));
                                            })),
                                "\t"));
    }
    std::fflush(stdout);
}

void complain(const std::string& fault) { warn({fault}); }

void package(const Arguments& arguments) {
    const Package made = value_or_fail(
        write_package(arguments.model, arguments.settings, arguments.output, ProgressBar(arguments.quiet).monitor()));
    warn(made.warnings);
    if (!arguments.quiet)
        std::println("{}: {} MiB with its folder", printable(made.program.string()), made.bytes >> 20);
}

void tidy(const Arguments& arguments) {
    const std::filesystem::path& path = arguments.model.path;
    if (!is_scene_file(path)) fail_usage("{}: only a .candela scene can be tidied", path.string());
    const OpenedScene opened = value_or_fail(open_scene(path, arguments.model.options));
    warn(opened.faults);
    warn(opened.warnings);
    value_or_fail(save_scene(opened.scene, path));
}

void benchmark(const Arguments& arguments) {
    Subject subject = open(arguments);
    const std::string table = value_or_fail(run_benchmark(subject.scene, subject.settings, arguments.plan,
                                                          arguments.output, ProgressBar(arguments.quiet).monitor()));
    if (!arguments.quiet || !arguments.plan.earlier.empty()) std::print("{}", table);
}

void info(const Arguments& arguments) {
    const Profile profile;
    const Subject subject = value_or_fail(open_subject(arguments.model, arguments.settings));
    std::print("{}", arguments.json ? model_info_json(subject) : model_info_text(subject));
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

// It gives the exit status.
int execute(const Arguments& arguments) {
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
            value_or_fail(player::view(arguments.model, arguments.settings, {arguments.shaders, say, complain}));
            break;
        case Arguments::Command::play:
            return value_or_fail(player::play(arguments.model, arguments.settings, arguments.play, {say, complain}));
        case Arguments::Command::package:
            package(arguments);
            break;
        case Arguments::Command::tidy:
            tidy(arguments);
            break;
        case Arguments::Command::reference:
            std::print("{}", arguments.text == "components" ? component_reference() : scripting_reference());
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
    return 0;
}

}  // namespace

int run(std::span<const char* const> words) {
    // Past a limit on the size of files, a write then fails with a message.
    std::signal(SIGXFSZ, SIG_IGN);
    const Result<int> result = guarded([&] {
        // A package's program plays its game.
        const std::optional<std::filesystem::path> game = enter_own_package();
        std::vector<const char*> all(std::from_range, words);
        if (game) all.insert(all.begin() + 1, {"play", game->c_str()});
        return execute(value_or_fail(parse_arguments(all)));
    });
    if (result) return *result;
    std::println(stderr, "candela: {}", printable(result.error().message));
    const Error::Kind kind = result.error().kind;
    return kind == Error::Kind::usage ? 2 : kind == Error::Kind::cancelled ? 130 : 1;
}

}  // namespace candela::cli
