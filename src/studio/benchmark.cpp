#include "studio/benchmark.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <ctime>

#include "runtime/edit/edits.h"

namespace candela::studio {
namespace {

constexpr double idle_seconds = 3;
constexpr double turn_a_frame = 0.003;  // Radians.

double cpu_ms(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

void wait_until(const std::function<bool()>& condition) {
    while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void wait_for(double seconds) {
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(static_cast<int>(1000 * seconds));
    wait_until([&] { return !timer.isActive(); });
}

QJsonObject spread_of(std::vector<double> times) {
    std::ranges::sort(times);
    const auto rounded = [](double time) { return std::round(1000 * time) / 1000; };
    return {{"mean", rounded(std::ranges::fold_left(times, 0.0, std::plus{}) / static_cast<double>(times.size()))},
            {"p50", rounded(times[times.size() / 2])},
            {"p95", rounded(times[times.size() * 95 / 100])}};
}

// The camera turns a little for each frame.
QJsonObject time_frames(MainWindow& window, uint32_t count) {
    wait_until([&] { return window.is_resting(); });
    Workbench& bench = window.canvas().bench();
    const uint64_t insets = window.canvas().inset().frames();
    std::map<QString, std::vector<double>> times;
    bench.take_grid_ms();
    double before = cpu_ms(CLOCK_THREAD_CPUTIME_ID);
    const auto turn = [&] {
        bench.controls().navigator().look({times["own_ms"].size() % 200 < 100 ? turn_a_frame : -turn_a_frame, 0});
    };
    const std::function<void()> usual = window.canvas().on_frame;
    window.canvas().on_frame = [&] {
        usual();
        const double now = cpu_ms(CLOCK_THREAD_CPUTIME_ID);
        const std::map<QString, double> parts{{"interface_ms", now - std::exchange(before, now)},
                                              {"picture_ms", bench.feed().picture_ms()},
                                              {"grid_ms", bench.take_grid_ms()}};
        for (const auto& [name, time] : parts) times[name].push_back(time);
        times["own_ms"].push_back(std::ranges::fold_left(parts | std::views::values, 0.0, std::plus{}));
        times["renderer_ms"].push_back(bench.feed().frame().milliseconds);
        turn();
    };
    turn();
    window.canvas().refresh();
    wait_until([&] { return times["own_ms"].size() >= count || !bench.feed().error().empty(); });
    window.canvas().on_frame = usual;
    if (!bench.feed().error().empty()) fail("{}", bench.feed().error());
    if (!bench.feed().frame().report.drew_something) fail("nothing was in view, so the times mean nothing");
    QJsonObject figures{{"inset_frames", static_cast<qint64>(window.canvas().inset().frames() - insets)}};
    for (const auto& [name, each] : times) figures[name] = spread_of(each);
    return figures;
}

QJsonObject time_rest(MainWindow& window) {
    wait_until([&] { return window.is_resting(); });
    const auto frames = [&] {
        return window.canvas().bench().feed().frames() + window.canvas().inset().frames() + window.game_feed().frames();
    };
    const uint64_t drawn = frames();
    const double before = cpu_ms(CLOCK_PROCESS_CPUTIME_ID);
    wait_for(idle_seconds);
    return {{"share_of_a_core", std::round((cpu_ms(CLOCK_PROCESS_CPUTIME_ID) - before) / idle_seconds * 100) / 1e5},
            {"frames", static_cast<qint64>(frames() - drawn)}};
}

}  // namespace

std::string benchmark(Launch launch, uint32_t frames) {
    const std::filesystem::path file = std::exchange(launch.file, {});
    if (file.empty()) fail_usage("--benchmark needs a FILE");
    MainWindow window(launch);
    Editor& editor = window.editor();
    editor.replace_document(open_document(file));
    window.show();
    wait_until([&] { return window.is_resting(); });

    const std::vector<Entity> everything = editor.scene().entities();
    add_entity(editor, preset_named("Camera"), dvec3(0));
    put_at(editor, editor.selection().at(0), window.canvas().bench().viewport().camera().world_from_view);
    QJsonObject figures{{"camera_selected", time_frames(window, frames)}, {"idle", time_rest(window)}};
    editor.select(everything);
    figures["all_selected"] = time_frames(window, frames);

    const ViewFeed& feed = window.canvas().bench().feed();
    figures["device"] = qt_text(feed.frame().device);
    figures["mode"] = qt_text(to_text(feed.drawn().settings.mode));
    figures["view"] = qt_text(to_text(feed.drawn().settings.resolution));
    figures["frames"] = static_cast<qint64>(frames);
    return QJsonDocument(figures).toJson().toStdString();
}

}  // namespace candela::studio
