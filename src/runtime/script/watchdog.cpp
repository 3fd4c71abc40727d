#include "runtime/script/watchdog.h"

#include <atomic>
#include <ctime>

#include <lua.hpp>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/error.h"

namespace candela {
namespace {

constexpr long tick_ns = 100'000'000;
constexpr int patient_ticks = 10;
constexpr int last_tick = 15;

constinit thread_local std::atomic<Watch*> watched = nullptr;

void on_tick(int /*signal*/) {
    Watch* call = watched;
    if (call == nullptr) return;
    call->ticks = call->ticks + 1;
    if (call->shielded == 0) call->enforce();
}

}  // namespace

bool Watch::is_overdue() const { return ticks > patient_ticks; }

void Watch::enforce() {
    const auto complain = [](lua_State* running, lua_Debug* /*where*/) {
        luaL_error(running, "it ran for over a second without returning");
    };
    // Lua allows this one call from a signal.
    if (is_overdue()) lua_sethook(state, complain, LUA_MASKCOUNT, 1);
    if (ticks > last_tick) siglongjmp(escape, 1);
}

Watchdog::Watchdog() {
    struct sigaction action{};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGVTALRM;
    event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
    if (sigaction(SIGVTALRM, &action, nullptr) != 0 || timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0)
        fail("can't start the clock that watches scripts");
    const itimerspec period{{0, tick_ns}, {0, tick_ns}};
    timer_settime(timer_, 0, &period, nullptr);
}

Watchdog::~Watchdog() { timer_delete(timer_); }

void Watchdog::watch(Watch* call) { watched = call; }

}  // namespace candela
