#pragma once

#include "runtime/file_watch.h"
#include "runtime/script/host.h"

namespace candela {

// The scripts of a scene in play. One that fails is stopped and reported, and the rest go on.
class Scripts {
public:
    using Complain = std::function<void(const std::string&)>;

    Scripts(PlayState& state, Complain complain)
        : state_(state), complain_(std::move(complain)), host_(host_functions(state)) {}

    // Starts those that entities have gained, and forgets those that they have lost.
    void start_new();

    // Of each script that has that function, in the scene's order.
    void call_all(const char* function, double seconds);
    void deliver_messages();

    // A file that was saved starts again, unless it has a fault of syntax.
    void reload_saved();

    // Of the files that have any script stopped, the last of each.
    [[nodiscard]] Warnings errors() const;

private:
    struct File {
        std::unique_ptr<LuaMachine> machine;
        FileWatch watch;
        std::string error;
    };
    struct Running {
        Entity entity;
        std::string asset;
        bool stopped = false;
    };

    bool load(const std::string& id, File& file);
    void report(File& file, const std::string& message);
    void call(Running& running, const char* entry, const Values& arguments);
    [[nodiscard]] bool is_due(const Running& running) const;

    PlayState& state_;
    Complain complain_;
    HostFunctions host_;
    Watchdog watchdog_;
    std::map<std::string, File> files_;    // By asset.
    std::map<uint64_t, Running> running_;  // By rank.
};

}  // namespace candela
