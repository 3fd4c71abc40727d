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

void add_asset_root(CLI::App& command, ModelRequest& model) {
    add_option(command, "--asset-root", "DIR", "A further folder that may be read from. May be repeated.",
               [&](const std::string& folder) {
                   if (!std::filesystem::is_directory(folder)) fail_usage("'{}' is not a folder", folder);
                   model.options.asset_roots.emplace_back(folder);
               });
}

void add_scene(CLI::App& command, ModelRequest& model) {
    command
        .add_option_function<std::string>(
            "SCENE", [&](const std::string& path) { model.path = path; }, "A .candela file.")
        ->type_name("")
        ->required();
    add_asset_root(command, model);
}

void add_model(CLI::App& command, Arguments& arguments) {
    ModelRequest& model = arguments.model;
    const std::string kinds = "A .candela scene, or a glTF, OBJ, STL, PLY, FBX, COLLADA or 3MF file";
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
    add_asset_root(command, model);
    add_value(command, "--up", "AXIS", model.options.up, {},
              "The file's axis that points up: x, y, z, -x, -y or -z. Auto is the one that it states, or else y.");
    add_value(command, "--line-width", "METRES", model.options.line_width, {1e-12, 1e9},
              "How wide points and lines are. Auto suits the model's size.");
    add_value(command, "--texture-memory", "MIB", model.options.texture_memory, {1, 1 << 24},
              "Past this, textures lose their largest levels. Auto is half of the memory.");
}

void add_settings(CLI::App& command, Arguments& arguments) {
    Settings& settings = arguments.settings;
    std::set<std::string>& asked = arguments.model.given;
    const std::vector<BoundField> fields = bind_settings(settings);
    for (const Flag& flag : flags) {
        const BoundField& field = *std::ranges::find(fields, flag.key, &BoundField::key);
        const std::string given = field.get().empty() ? "" : formatted(" Default: {}.", field.get());
        add_option(command, flag.name, flag.value, formatted("{} Takes {}.{}", field.help, field.form, given),
                   [field, &asked](const std::string& text) {
                       field.set(text);
                       asked.insert(field.key);
                   });
    }
    add_option(
        command, "--set", "KEY=VALUE", "Any setting that `candela settings` lists. May be repeated.",
        [&](const std::string& text) {
            const size_t equals = text.find('=');
            if (equals == std::string::npos) fail_usage("expected KEY=VALUE, not '{}'", text);
            const std::string key = text.substr(0, equals);
            value_or_fail(guarded([&] { value_or_fail(set_setting(settings, key, text.substr(equals + 1))); }, key));
            asked.insert(key);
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
    add_settings(command, arguments);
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

void add_view(CLI::App& command, Arguments& arguments) {
    arguments.shaders = CANDELA_SHADERS;
    add_model(command, arguments);
    add_settings(command, arguments);
    add_option(command, "--shaders", "DIR", "Candela's src folder. A shader that is saved there is compiled and used.",
               [&](const std::string& folder) { arguments.shaders = folder; });
}

void add_play(CLI::App& command, Arguments& arguments) {
    player::PlayOptions& play = arguments.play;
    add_scene(command, arguments.model);
    command.add_flag("--headless", play.headless, "Open no window, and play as fast as can be.");
    add_option(command, "--input", "FILE", "Play a recording.", [&](const std::string& path) { play.input = path; });
    add_option(command, "--record", "FILE", "Write a recording.", [&](const std::string& path) { play.record = path; });
    add_value(command, "--frames", "N", play.frames, {1, 1e9}, "The most to play.");
    add_option(command, "-o,--output", "FILE", "Where a headless run writes its frames. It has {frame}.",
               [&](const std::string& path) { play.output = path; });
    add_value(command, "--every", "N", play.every, {1, 1e9}, "Write only every Nth frame, and the last.");
    add_settings(command, arguments);
}

void add_benchmark(CLI::App& command, Arguments& arguments) {
    add_drawing(command, arguments, "DIR", "The folder for summary.json, trace.json and last_frame.png.");
    BenchmarkPlan& plan = arguments.plan;
    add_value(command, "--frames", "N", plan.frames, {1, 1e6}, "Frames to time, 1/30 s apart.");
    add_value(command, "--warm-up", "N", plan.warm_up, {0, 1e6}, "Frames to draw first.");
    add_value(command, "--sun-speed", "DEGREES", plan.sun_speed, {-3600, 3600}, "How far the sun turns in a second.");
    add_option(command, "--compare", "SUMMARY", "An earlier summary.json, or its folder. What has changed is printed.",
               [&](const std::string& path) { plan.earlier = path; });
}

void add_arguments(CLI::App& command, Arguments& arguments) {
    using enum Arguments::Command;
    const Arguments::Command which = arguments.command;
    if (which == view || which == play || which == benchmark) arguments.settings.mode = Mode::raster;
    if (which == render) {
        add_drawing(command, arguments, "FILE",
                    "A .png, .jpg, .webp or .ppm picture, or .exr or .pfm radiance. For many, it has {name}, {path}, "
                    "{frame}, {camera} or {channel}.");
        add_batch(command, arguments);
    }
    if (which == merge) add_merge(command, arguments);
    if (which == view) add_view(command, arguments);
    if (which == play) add_play(command, arguments);
    if (which == package || which == tidy) add_scene(command, arguments.model);
    if (which == package) add_output(command, arguments, "DIR", "An empty folder, or an earlier package.");
    if (which == benchmark) add_benchmark(command, arguments);
    if (which == info) {
        add_model(command, arguments);
        command.add_flag("--json", arguments.json, "Print JSON.");
    }
    if (which == render || which == info)
        command.add_flag("--timings", arguments.timings, "Print how long each step took.");
    if (which == reference)
        command.add_option("PAGE", arguments.text)->check(CLI::IsMember({"components", "scripting"}))->required();
}

Arguments parse(std::span<const char* const> words) {
    using enum Arguments::Command;
    constexpr auto offered = std::to_array<std::tuple<Arguments::Command, const char*, const char*>>({
        {render, "render", "Make pictures of models and scenes."},
        {merge, "merge", "Join the shards of one picture."},
        {view, "view", "Show a model or a scene in a window."},
        {play, "play", "Run a scene and its scripts."},
        {package, "package", "Write a folder that plays a scene where there is no Candela."},
        {tidy, "tidy", "Save a scene again, with ids, and with its assets as they are now."},
        {benchmark, "benchmark", "Time frames along an animation."},
        {info, "info", "Say what a model or a scene holds."},
        {doctor, "doctor", "List the devices and drivers, and say why a mode can't run."},
        {settings, "settings", "List what --set takes."},
        {reference, "reference", "List a scene's components, or what scripts can use."},
    });
    CLI::App app("Candela renders models and scenes.", "candela");
    app.set_version_flag("--version", "candela " CANDELA_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);
    std::array<Arguments, offered.size()> choices;
    std::vector<CLI::App*> commands;
    std::vector<std::string_view> names;
    for (const auto& [which, name, help] : offered) {
        Arguments& arguments = choices[names.size()] = {.command = which};
        add_arguments(*commands.emplace_back(app.add_subcommand(name, help)), arguments);
        names.emplace_back(name);
    }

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
    fail_usage("name a command: {}; see --help", choice_form(names));
}

}  // namespace

Result<Arguments> parse_arguments(std::span<const char* const> words) {
    return guarded([&] { return parse(words); });
}

}  // namespace candela::cli
