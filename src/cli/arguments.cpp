#include "cli/arguments.h"

#include <algorithm>
#include <sstream>

#include <CLI/CLI.hpp>

namespace candela::cli {
namespace {

// A setting that has a flag of its own.
struct Flag {
    const char* name;
    const char* key;
    const char* value;
};

constexpr std::array flags{
    Flag{"--mode", "mode", "MODE"},
    Flag{"--device", "device", "DEVICE"},
    Flag{"--resolution", "resolution", "W,H"},
    Flag{"--samples", "samples", "N"},
    Flag{"--time-limit", "time_limit", "SECONDS"},
    Flag{"--bounces", "bounces", "N"},
    Flag{"--seed", "seed", "N"},
    Flag{"--threads", "threads", "N"},
    Flag{"--denoise", "denoise", "on|off"},
    Flag{"--environment", "environment", "LIGHT"},
    Flag{"--camera", "camera.name", "NAME|INDEX"},
    Flag{"--camera-position", "camera.position", "X,Y,Z"},
    Flag{"--camera-target", "camera.target", "X,Y,Z"},
    Flag{"--fov", "camera.fov", "DEGREES"},
    Flag{"--azimuth", "camera.azimuth", "DEGREES"},
    Flag{"--elevation", "camera.elevation", "DEGREES"},
    Flag{"--f-stop", "camera.f_stop", "N"},
    Flag{"--focus", "camera.focus", "METRES"},
    Flag{"--ground", "ground.shadows", "on|off"},
    Flag{"--background", "background", "COLOUR"},
    Flag{"--channel", "channel", "CHANNEL"},
    Flag{"--tonemap", "tonemap", "CURVE"},
    Flag{"--exposure", "exposure", "EV|auto"},
    Flag{"--quality", "quality", "LEVEL"},
};

// Options apply in the order that they are written, so a later one wins. A message about a value names its flag.
void add_option(CLI::App& command, const std::string& name, const std::string& value, const std::string& help,
                const std::function<void(const std::string&)>& apply) {
    const auto checked = [name, apply](const std::string& text) { value_or_fail(guarded([&] { apply(text); }, name)); };
    command.add_option_function<std::string>(name, checked, help)->type_name(value)->trigger_on_parse();
}

template <class Value>
void add_value(CLI::App& command, const std::string& name, const std::string& value, Value& target, Range range,
               const std::string& help) {
    add_option(command, name, value, formatted("{} Default: {}.", help, to_text(target)),
               [&target, range](const std::string& text) { target = TextForm<Value>::parse(text, range); });
}

void add_model(CLI::App& command, Arguments& arguments) {
    ModelRequest& model = arguments.model;
    const std::string kinds = "A glTF, OBJ, STL, PLY, FBX, COLLADA or 3MF file";
    if (arguments.command == Arguments::Command::render) {
        const auto take = [&](const std::vector<std::string>& paths) { arguments.inputs.append_range(paths); };
        command.add_option_function<std::vector<std::string>>("MODEL", take, kinds + ", or a folder of them.")
            ->type_name("");
    } else {
        command
            .add_option_function<std::string>(
                "MODEL", [&](const std::string& path) { model.path = path; }, kinds + ".")
            ->type_name("")
            ->required();
    }
    for (const bool shows : {false, true}) {
        add_option(
            command, shows ? "--show" : "--hide", "PATTERN",
            "Nodes by name, with * and ?, and all under them. A later one wins.",
            [&model, shows](const std::string& pattern) { model.options.node_rules.emplace_back(pattern, shows); });
    }
    add_value(command, "--time", "SECONDS", model.time, {-1e9, 1e9}, "The moment of the animation.");
    add_option(command, "--animation", "NAME|INDEX", "The one animation to play, or none.",
               [&](const std::string& name) { model.animation = name; });
    add_option(command, "--scene", "NAME|INDEX", "A scene of the file, in place of its default one.",
               [&](const std::string& name) { model.options.scene = name; });
    add_option(command, "--variant", "NAME", "A material variant of the file.",
               [&](const std::string& name) { model.variant = name; });
    add_option(command, "--asset-root", "DIR", "A further folder that the model may read from. May be repeated.",
               [&](const std::string& folder) {
                   if (!std::filesystem::is_directory(folder)) fail_usage("'{}' is not a folder", folder);
                   model.options.asset_roots.emplace_back(folder);
               });
    add_value(command, "--up", "AXIS", model.options.up, {},
              "The file's axis that points up: x, y, z, -x, -y or -z. Auto is the one that it states, or else y.");
    add_value(command, "--line-width", "METRES", model.options.line_width, {1e-12, 1e9},
              "How wide points and lines are. Auto suits the model's size.");
    add_value(command, "--texture-memory", "MIB", model.options.texture_memory, {1, 1 << 24},
              "Past this, textures lose their largest levels. Auto is half of the memory.");
}

void add_settings(CLI::App& command, Settings& settings) {
    const std::vector<BoundField> fields = bind_settings(settings);
    for (const Flag& flag : flags) {
        const BoundField& field = *std::ranges::find(fields, flag.key, &BoundField::key);
        const std::string given = field.get().empty() ? "" : formatted(" Default: {}.", field.get());
        add_option(command, flag.name, flag.value, formatted("{} Takes {}.{}", field.help, field.form, given),
                   field.set);
    }
    add_option(
        command, "--set", "KEY=VALUE", "Any setting that `candela settings` lists. May be repeated.",
        [&](const std::string& text) {
            const size_t equals = text.find('=');
            if (equals == std::string::npos) fail_usage("expected KEY=VALUE, not '{}'", text);
            const std::string key = text.substr(0, equals);
            value_or_fail(guarded([&] { value_or_fail(set_setting(settings, key, text.substr(equals + 1))); }, key));
        });
}

void add_output(CLI::App& command, Arguments& arguments, const std::string& output, const std::string& help) {
    command
        .add_option_function<std::string>(
            "-o,--output", [&](const std::string& path) { arguments.output = path; }, help)
        ->type_name(output)
        ->required();
    command.add_flag("-q,--quiet", arguments.quiet, "Print only warnings and errors.");
}

void add_drawing(CLI::App& command, Arguments& arguments, const std::string& output, const std::string& output_help) {
    add_model(command, arguments);
    add_output(command, arguments, output, output_help);
    add_settings(command, arguments.settings);
}

void add_batch(CLI::App& command, Arguments& arguments) {
    Series& series = arguments.series;
    const auto add_count = [&]<class Number>(const char* name, const char* value, std::optional<Number>& target,
                                             Range range, const char* help) {
        add_option(command, name, value, help,
                   [&target, range](const std::string& text) { target = TextForm<Number>::parse(text, range); });
    };
    add_option(command, "--list", "FILE", "Further models, one to a line.",
               [&](const std::string& path) { arguments.list = path; });
    add_count("--turntable", "N", series.turntable, {1, limits::pictures}, "Pictures of one full turn.");
    add_count("--views", "N", series.views, {1, limits::pictures}, "Pictures from all around, spread over a sphere.");
    add_option(command, "--cameras", "all|FILE", "A picture from each camera of the model, or of a transforms.json.",
               [&](const std::string& text) { series.cameras = text; });
    add_count("--fps", "RATE", series.fps, {0.001, 1e6}, "Frames of the animation, from --time on.");
    add_count("--duration", "SECONDS", series.duration, {0, 1e9}, "Of those frames. Default: to the animation's end.");
    add_option(command, "--transforms", "FILE", "Write the cameras as NeRF and OpenCV have them.",
               [&](const std::string& path) { arguments.transforms = path; });
    add_option(command, "--shard", "I/N",
               "Take share I, from 1, of the models, of one model's pictures, or of one picture's samples.",
               [&](const std::string& text) {
                   std::string numbers = text;
                   std::ranges::replace(numbers, '/', ',');
                   const Result<uvec2> shard =
                       guarded([&] { return TextForm<uvec2>::parse(numbers, {1, limits::shards}); });
                   if (!shard || shard->x > shard->y) fail_usage("expected one of 1/N to N/N, not '{}'", text);
                   arguments.shard = {shard->x, shard->y};
               });
    add_count("--slurm", "N", arguments.slurm, {1, limits::shards},
              "Submit N shards as a Slurm job array, and any merge after it.");
    add_option(command, "--sbatch", "OPTION", "One for sbatch, as in --sbatch=--partition=gpu. May be repeated.",
               [&](const std::string& option) { arguments.sbatch.push_back(option); });
    command.add_flag("--overwrite", arguments.overwrite, "Make again the pictures that are up to date.");
}

void add_merge(CLI::App& command, Arguments& arguments) {
    const auto take = [&](const std::vector<std::string>& paths) { arguments.inputs.append_range(paths); };
    command.add_option_function<std::vector<std::string>>("PART", take, "The .exr files that the shards wrote.")
        ->type_name("")
        ->required();
    add_output(command, arguments, "FILE", "A .png, .jpg, .webp or .ppm picture, or .exr or .pfm radiance.");
}

Arguments parse(std::span<const char* const> words) {
    using enum Arguments::Command;
    CLI::App app("Candela renders models and scenes.", "candela");
    app.set_version_flag("--version", "candela " CANDELA_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);
    std::array<Arguments, 7> choices{{{.command = render},
                                      {.command = view, .shaders = CANDELA_SHADERS, .settings = {.mode = Mode::raster}},
                                      {.command = benchmark, .settings = {.mode = Mode::raster}},
                                      {.command = info},
                                      {.command = doctor},
                                      {.command = settings},
                                      {.command = merge}}};
    const std::array commands{
        app.add_subcommand("render", "Make pictures of models."),
        app.add_subcommand("view", "Show a model in a window."),
        app.add_subcommand("benchmark", "Time frames along a model's animation."),
        app.add_subcommand("info", "Say what a model holds."),
        app.add_subcommand("doctor", "List the devices and drivers, and say why a mode can't run."),
        app.add_subcommand("settings", "List what --set takes."),
        app.add_subcommand("merge", "Join the shards of one picture."),
    };

    add_drawing(*commands[0], choices[0], "FILE",
                "A .png, .jpg, .webp or .ppm picture, or .exr or .pfm radiance. For many, it has {name}, {path}, "
                "{frame}, {camera} or {channel}.");
    for (const size_t i : {0, 3})
        commands[i]->add_flag("--timings", choices[i].timings, "Print how long each step took.");
    add_batch(*commands[0], choices[0]);
    add_model(*commands[1], choices[1]);
    add_settings(*commands[1], choices[1].settings);
    add_option(*commands[1], "--shaders", "DIR",
               "Candela's src folder. A shader that is saved there is compiled and used.",
               [&](const std::string& folder) { choices[1].shaders = folder; });
    add_drawing(*commands[2], choices[2], "DIR", "The folder for summary.json, trace.json and last_frame.png.");
    BenchmarkPlan& plan = choices[2].plan;
    add_value(*commands[2], "--frames", "N", plan.frames, {1, 1e6}, "Frames to time, 1/30 s apart.");
    add_value(*commands[2], "--warm-up", "N", plan.warm_up, {0, 1e6}, "Frames to draw first.");
    add_value(*commands[2], "--sun-speed", "DEGREES", plan.sun_speed, {-3600, 3600},
              "How far the sun turns in a second.");
    add_option(*commands[2], "--compare", "SUMMARY",
               "An earlier summary.json, or its folder. What has changed is printed.",
               [&](const std::string& path) { plan.earlier = path; });
    add_model(*commands[3], choices[3]);
    commands[3]->add_flag("--json", choices[3].json, "Print JSON.");
    add_merge(*commands[6], choices[6]);

    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& success) {
        std::ostringstream text;
        app.exit(success, text, text);
        return {.text = text.str()};
    } catch (const CLI::ParseError& error) {
        // A mistyped flag explains whatever else is then missing.
        const std::vector<std::string> extras = app.remaining(true);
        fail_usage("{}; see --help",
                   extras.empty() ? std::string(error.what()) : formatted("'{}' was not expected", extras[0]));
    }
    for (size_t i = 0; i < commands.size(); ++i) {
        if (!commands[i]->parsed()) continue;
        choices[i].words.assign_range(words.subspan(1));
        return choices[i];
    }
    fail_usage("name a command: render, merge, view, benchmark, info, doctor or settings; see --help");
}

}  // namespace

Result<Arguments> parse_arguments(std::span<const char* const> words) {
    return guarded([&] { return parse(words); });
}

}  // namespace candela::cli
