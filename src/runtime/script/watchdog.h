#pragma once

#include <csetjmp>
#include <csignal>

struct lua_State;

namespace candela {

// Ends a call into Lua that has had a second of its thread's time. It first asks, by a hook that raises an error. A
// script can catch that, and Lua's own C functions never hear it, so half a second later it jumps out.
struct Watch {
    lua_State* state;
    sigjmp_buf escape;
    volatile sig_atomic_t ticks = 0;
    volatile sig_atomic_t shielded = 0;  // The host's own code is running, which must not be jumped out of.

    [[nodiscard]] bool is_overdue() const;
    // It may jump.
    void enforce();
};

// Its thread's calls are watched while this lasts.
class Watchdog {
public:
    Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    // Null between calls.
    static void watch(Watch* call);

private:
    timer_t timer_{};
};

}  // namespace candela
