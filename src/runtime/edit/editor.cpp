#include "runtime/edit/editor.h"

#include "engine/baked_light.h"

namespace candela {

Editor::Editor(Hooks hooks, Settings settings, std::set<std::string> given)
    : hooks_(std::move(hooks)), preferences_(std::move(settings)), given_(std::move(given)) {}

void Editor::replace_document(std::unique_ptr<Document> document) {
    stop();
    tasks_.cancel(baking_);
    autosave_.discard();
    switch_scene([&] { document_ = std::move(document); });
    subject_ = std::make_shared<int>();
    light_ = std::make_shared<const ProbeGrid>();
    lit_.reset();
    for (const std::string& warning : document_->warnings) log(LogLine::Level::warning, warning);
}

// The selection goes by ids, which outlast the change.
void Editor::switch_scene(const std::function<void()>& change) {
    std::vector<std::string> ids;
    ids.reserve(selection_.size());
    for (const Entity entity : selection_) ids.push_back(scene().identity(entity).id);
    history().merge_steps(false);
    change();
    ++scene_number_;
    state_before_drag_.reset();
    select({std::from_range, ids | std::views::transform([&](const std::string& id) { return scene().with_id(id); })});
}

void Editor::changed() {
    ++version_;
    std::erase_if(selection_, [&](Entity entity) { return !scene().contains(entity) && selected_.erase(entity) > 0; });
    hooks_.changed();
}

void Editor::log(LogLine::Level level, const std::string& text) const { hooks_.log({level, text}); }

void Editor::edit(const std::string& label, const std::function<void()>& work) {
    std::ignore = succeeded(history().group(label, work));
    changed();
}

void Editor::begin_drag() {
    state_before_drag_ = history().state();
    history().merge_steps(true);
}

void Editor::end_drag(bool keeps) {
    history().merge_steps(false);
    const uint64_t before = std::exchange(state_before_drag_, std::nullopt).value_or(history().state());
    if (!keeps && before != history().state()) history().undo();
    changed();
}

void Editor::go_to_step(size_t done) {
    if (is_dragging()) return;
    while (history().done() > done && history().undo()) continue;
    while (history().done() < done && history().redo()) continue;
    changed();
}

void Editor::set_time(double seconds) {
    scene().time = seconds;
    changed();
}

bool Editor::is_under_selection(Entity entity) {
    while (entity != entt::null && !is_selected(entity)) entity = scene().parent_of(entity);
    return entity != entt::null;
}

std::vector<Entity> Editor::selected_roots() {
    std::vector<Entity> roots = selection_;
    std::erase_if(roots, [&](Entity entity) { return is_under_selection(scene().parent_of(entity)); });
    return roots;
}

void Editor::select(const std::vector<Entity>& entities) {
    std::vector<Entity> chosen;
    selected_.clear();
    for (const Entity entity : entities) {
        if (scene().contains(entity) && selected_.insert(entity).second) chosen.push_back(entity);
    }
    selection_ = std::move(chosen);
    changed();
}

const Settings& Editor::settings() {
    if (game_) return game_->settings();
    if (settings_.first != version_) settings_ = {version_, settings_for(scene(), preferences_, given_)};
    return settings_.second;
}

void Editor::set_setting(const std::string& key, const std::string& value) {
    Settings wanted = preferences_;
    if (succeeded(candela::set_setting(wanted, key, value).and_then([&] { return check_settings(wanted); }))) {
        preferences_ = wanted;
        given_.insert(key);
        if (game_) std::ignore = candela::set_setting(game_->settings(), key, value);
    }
    changed();
}

const Snapshot& Editor::snapshot() {
    if (snapshot_.first == version_) return snapshot_.second;
    snapshot_ = {version_, follower_.take_snapshot(scene())};
    for (Placed<ReflectionProbe>& probe : snapshot_.second.reflection_probes)
        probe.component.bakes = probe_bakes_[probe.id];
    return snapshot_.second;
}

LiveView::Request Editor::request() {
    return {.subject = subject_,
            .snapshot = snapshot(),
            .time = scene().time,
            .settings = settings(),
            .light = light_,
            .edited = true,
            .lightings = lightings_};
}

// What was only moved by hand is baked as if it were still.
Editor::Lit Editor::what_is_lit() {
    const Snapshot& all = snapshot();
    const Settings& now = settings();
    Lit lit{.snapshot = {.still = all.still,
                         .moving = all.still,
                         .materials = all.materials,
                         .gone = all.gone,
                         .lights = all.lights,
                         .irradiance_volumes = all.irradiance_volumes},
            .settings = {.bounces = now.bounces,
                         .environment = now.environment,
                         .quality = now.quality,
                         .lighting = now.lighting,
                         .clouds = now.clouds,
                         .raster = {.probes = now.raster.probes}}};
    for (const PlacedGeometry& placed : all.moving->geometries) {
        const Entity entity = entity_of(placed.object);
        if (!scene().inherits<Moves>(entity) && !scene().has<Animator>(entity)) lit.moved.push_back(placed);
    }
    return lit;
}

void Editor::settle() {
    if (is_dragging() || play_ != Play::stopped) return;
    const Lit lit = what_is_lit();
    if (lit == lit_) return;
    if (lit_ && (lit.snapshot.lights != lit_->snapshot.lights || lit.settings != lit_->settings)) ++lightings_;
    if (bakes_unasked || !lit_) bake(lit);
    lit_ = lit;
    changed();
}

void Editor::bake(const Lit& lit) {
    tasks_.cancel(baking_);
    Snapshot all = lit.snapshot;
    Shapes moved;
    for (const PlacedGeometry& placed : lit.moved) moved.add(placed);
    all.moving = std::make_shared<const Shapes>(std::move(moved));
    all.cameras = snapshot().cameras;
    baking_ = tasks_.start(
        "Baking light",
        [all, time = scene().time, settings = settings()](const Monitor& monitor) {
            return bake_light(all, time, settings, monitor);
        },
        [this](Result<ProbeGrid> baked) {
            if (!succeeded(baked)) return;
            // The exposure was metered with no indirect light.
            if (light_->count() == 0) ++lightings_;
            light_ = std::make_shared<const ProbeGrid>(std::move(*baked));
            changed();
        });
}

void Editor::bake_now(std::span<const Entity> probes) {
    for (const Entity probe : probes) ++probe_bakes_[entt::to_integral(probe)];
    ++lightings_;
    bake(lit_.emplace(what_is_lit()));
    changed();
}

void Editor::play() {
    if (play_ == Play::paused) play_ = Play::running;
    if (play_ != Play::stopped) return changed();
    play_ = Play::starting;
    // A walker's first step would otherwise wait for every mesh to be readied for rays.
    const auto ready = [all = snapshot()](const Monitor& /*unused*/) {
        Queries queries;
        queries.show(all);
        queries.cast(dvec3(0), dvec3(0, 1, 0), 1);
        return queries;
    };
    starting_ = tasks_.start("Starting the game", ready, [this](Result<Queries> queries) {
        play_ = succeeded(queries) ? Play::running : Play::stopped;
        if (!queries) return changed();
        const Settings start = settings();
        switch_scene([&] { played_ = std::make_unique<Document>(copy_of(document_->scene)); });
        scene().time = 0;
        const Game::Voice voice{[this](const std::string& text) { log(LogLine::Level::note, text); },
                                [this](const std::string& text) { log(LogLine::Level::error, text); }};
        if (!succeeded(
                guarded([&] { game_ = std::make_unique<Game>(scene(), start, given_, voice, std::move(*queries)); })))
            stop();
    });
    changed();
}

void Editor::pause() {
    if (play_ == Play::running) play_ = Play::paused;
    changed();
}

void Editor::stop() {
    tasks_.cancel(starting_);
    if (std::exchange(play_, Play::stopped) == Play::stopped) return;
    game_.reset();
    if (played_ && played_->is_unsaved()) log(LogLine::Level::warning, "The edits made during play have gone with it.");
    switch_scene([&] { played_.reset(); });
}

void Editor::step(const InputFrame& input) {
    if (!game_) return;
    const Result<> stepped = guarded([&] {
        game_->reload_saved_scripts();
        game_->step(input);
    });
    changed();
    if (const std::optional<int> status = game_->exit_status())
        log(LogLine::Level::note, formatted("The game ended with status {}.", *status));
    if (!succeeded(stepped) || game_->exit_status()) stop();
}

}  // namespace candela
