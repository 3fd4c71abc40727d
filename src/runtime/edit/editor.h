#pragma once

#include <unordered_set>

#include "engine/live_view.h"
#include "runtime/edit/autosave.h"
#include "runtime/edit/tasks.h"
#include "runtime/game.h"

namespace candela {

struct LogLine {
    enum class Level : uint8_t { note, warning, error };

    Level level;
    std::string text;
};

// All that an editor holds but its widgets: a document, the selection, a game in play, baked light and work in the
// background. Nothing here waits for long work, and what fails goes to the log. It stays on the thread that made it.
class Editor {
public:
    struct Hooks {
        std::function<void()> changed;  // Anything that a panel may show.
        std::function<void()> wake;     // From any thread, when tasks().finish() is due.
        std::function<void(const LogLine&)> log;
    };

    // The scene's own settings don't replace the `given` ones.
    Editor(Hooks hooks, Settings settings, std::set<std::string> given);

    // While a game plays these are of a copy, which goes when it stops.
    Scene& scene() { return active().scene; }
    History& history() { return active().history; }

    Document& document() { return *document_; }
    Tasks& tasks() { return tasks_; }
    Autosave& autosave() { return autosave_; }
    void replace_document(std::unique_ptr<Document> document);

    // It grows with each call of changed(), and the second with each time that scene() becomes another.
    [[nodiscard]] uint64_t version() const { return version_; }
    [[nodiscard]] uint64_t scene_number() const { return scene_number_; }
    // It stands for the document, whether or not that plays.
    [[nodiscard]] const std::shared_ptr<const void>& subject() const { return subject_; }
    void changed();
    void log(LogLine::Level level, const std::string& text) const;
    // Logs any error but a cancelling, and says whether there was none.
    template <class T>
    [[nodiscard]] bool succeeded(const Result<T>& result) const {
        if (!result && result.error().kind != Error::Kind::cancelled)
            log(LogLine::Level::error, result.error().message);
        return result.has_value();
    }

    // The commands that `work` gives are one step.
    void edit(const std::string& label, const std::function<void()>& work);
    // From a drag's start to its end, its edits are one step.
    void begin_drag();
    void end_drag(bool keeps);
    [[nodiscard]] bool is_dragging() const { return state_before_drag_.has_value(); }
    // Undoes or redoes until that many steps hold.
    void go_to_step(size_t done);
    void set_time(double seconds);

    // The last is the active one.
    [[nodiscard]] const std::vector<Entity>& selection() const { return selection_; }
    [[nodiscard]] bool is_selected(Entity entity) const { return selected_.contains(entity); }
    [[nodiscard]] bool is_under_selection(Entity entity);
    // Those of them that lie under no other.
    std::vector<Entity> selected_roots();
    void select(const std::vector<Entity>& entities);
    std::string picked_material;  // The name of the one that was last clicked.

    const Settings& settings();
    void set_setting(const std::string& key, const std::string& value);

    const Snapshot& snapshot();
    // Of the last snapshot.
    [[nodiscard]] Entity entity_of(uint32_t object) const { return follower_.entity_of(object); }
    // What each view of the scene starts from.
    LiveView::Request request();

    // Bakes the light if edits have outdated it. It is for when they have paused.
    void settle();
    // The indirect light, and those of these entities that are reflection probes.
    void bake_now(std::span<const Entity> probes);
    bool bakes_unasked = true;

    enum class Play : uint8_t { stopped, starting, running, paused };
    [[nodiscard]] Play play_state() const { return play_; }
    Game* game() { return game_.get(); }
    void play();
    void pause();
    void stop();
    void step(const InputFrame& input);

private:
    // All that baked light depends on.
    struct Lit {
        Snapshot snapshot;
        std::vector<PlacedGeometry> moved;
        Settings settings;

        bool operator==(const Lit&) const = default;
    };

    Document& active() { return played_ ? *played_ : *document_; }
    Lit what_is_lit();
    void bake(const Lit& lit);
    void switch_scene(const std::function<void()>& change);

    Hooks hooks_;
    Settings preferences_;
    std::set<std::string> given_;
    std::unique_ptr<Document> document_ = new_document();
    std::shared_ptr<const void> subject_ = std::make_shared<int>();
    Autosave autosave_;
    uint64_t version_ = 1;
    uint64_t scene_number_ = 1;
    std::optional<uint64_t> state_before_drag_;
    std::vector<Entity> selection_;
    std::unordered_set<Entity> selected_;

    Follower follower_;
    std::pair<uint64_t, Snapshot> snapshot_;  // These two have the version that they are of.
    std::pair<uint64_t, Settings> settings_;

    std::shared_ptr<const ProbeGrid> light_ = std::make_shared<const ProbeGrid>();
    std::optional<Lit> lit_;
    uint64_t baking_ = 0;
    uint32_t lightings_ = 0;
    std::map<uint32_t, uint32_t> probe_bakes_;

    Play play_ = Play::stopped;
    uint64_t starting_ = 0;
    std::unique_ptr<Document> played_;
    std::unique_ptr<Game> game_;

    Tasks tasks_{hooks_.wake};
};

}  // namespace candela
