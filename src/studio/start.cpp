#include "studio/start.h"

#include <QApplication>
#include <QCommandLineParser>
#include <csignal>
#include <print>

#include "core/text.h"
#include "studio/benchmark.h"
#include "studio/look/theme.h"
#include "studio/window/main_window.h"

namespace candela::studio {
namespace {

void describe_flags(QCommandLineParser& parser) {
    parser.setApplicationDescription("Candela's editor.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A .candela scene, or a model.", "[FILE]");
    parser.addOptions({{"device", "auto, cpu, gpu or gpu:N.", "DEVICE"},
                       {"mode", "raster, forward, hybrid or path.", "MODE"},
                       {"quality", "low, medium, high or ultra, in place of the scene's.", "LEVEL"},
                       {"set", "Any setting that `candela settings` lists. May be repeated.", "KEY=VALUE"},
                       {"benchmark", "Times the studio's own work on FILE, prints that as JSON, and ends."},
                       {"frames", "How many frames that draws.", "N", "300"}});
}

Launch read_flags(const QCommandLineParser& parser) {
    Launch launch{.remembers = !parser.isSet("benchmark")};
    const auto set = [&](const QString& key, const QString& value) {
        value_or_fail(
            guarded([&] { value_or_fail(set_setting(launch.settings, text_of(key), text_of(value))); }, text_of(key)));
        launch.given.insert(text_of(key));
    };
    for (const char* key : {"device", "mode", "quality"}) {
        if (parser.isSet(key)) set(key, parser.value(key));
    }
    for (const QString& pair : parser.values("set")) set(pair.section('=', 0, 0), pair.section('=', 1));
    value_or_fail(check_settings(launch.settings));
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1) fail_usage("the studio opens one file at a time");
    if (!files.empty()) launch.file = path_of(files[0]);
    return launch;
}

// The help and the flags' faults need no display.
std::optional<int> check_flags(int count, char** words, QCommandLineParser& parser) {
    const QCoreApplication plain(count, words);
    describe_flags(parser);
    if (!parser.parse(QCoreApplication::arguments())) fail_usage("{} See --help.", text_of(parser.errorText()));
    if (!parser.isSet("help") && !parser.isSet("version")) return std::nullopt;
    std::print("{}", parser.isSet("help") ? text_of(parser.helpText()) : "candela-studio " CANDELA_VERSION "\n");
    return 0;
}

}  // namespace

int run(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN);
    const Result<int> result = guarded([&] {
        QCommandLineParser parser;
        if (const std::optional<int> status = check_flags(count, words, parser)) return *status;
        const Launch launch = read_flags(parser);
        const auto frames = TextForm<uint32_t>::parse(text_of(parser.value("frames")), {1, 1e6});
        if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty))
            fail("there is no display to open a window on");
        // The renderers keep every core busy, so painting would only wait longer for threads of its own.
        qputenv("QT_NO_GUI_THREADPOOL", "1");
        const QApplication application(count, words);
        apply_theme();
        if (parser.isSet("benchmark")) {
            std::print("{}", benchmark(launch, frames));
            return 0;
        }
        MainWindow window(launch);
        window.show();
        return QApplication::exec();
    });
    if (result) return *result;
    std::println(stderr, "candela-studio: {}", printable(result.error().message));
    return result.error().kind == Error::Kind::usage ? 2 : 1;
}

}  // namespace candela::studio
