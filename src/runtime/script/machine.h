#pragma once

#include <memory_resource>

#include "runtime/script/watchdog.h"
#include "scene/value.h"

namespace candela {

using Values = std::vector<Value>;

// What library.lua may ask of the program. Each may throw Failure.
using HostFunctions = std::map<std::string, std::function<Values(const Values&)>>;

// As library.lua has it.
std::string_view script_library();

// A Lua state for one script file, which can reach nothing but the host's functions. It must be used on the thread that
// has a Watchdog.
class LuaMachine {
public:
    // `name` begins its messages. It fails where the source has a fault of syntax.
    LuaMachine(const std::string& name, std::string_view source, const HostFunctions& host, uint32_t seed);
    LuaMachine(const LuaMachine&) = delete;
    LuaMachine& operator=(const LuaMachine&) = delete;
    ~LuaMachine() = default;

    // Calls one of the functions that library.lua gives back. An error has the script's file and line.
    Result<> call(const char* function, std::span<const Value> arguments);

    // It ran out of time or of memory, and can't be called again.
    [[nodiscard]] bool is_spent() const { return spent_; }

private:
    static LuaMachine& of(lua_State* state);
    static void* allocate(void* self, void* block, size_t old_size, size_t size);
    static int call_host(lua_State* state);
    static int locate_error(lua_State* state);
    void note_line();
    [[nodiscard]] Error fault(const std::string& cause) const;
    void load(std::string_view source, const std::string& name) const;
    Result<> run(int arguments, int results);

    // It holds all of the state, which is never closed: it may have been left in the middle of anything.
    std::pmr::unsynchronized_pool_resource memory_;
    size_t bytes_ = 0;
    std::string name_;
    Watch watch_{};
    int line_ = 0;  // Where this call ran out of time or memory.
    bool spent_ = false;
};

}  // namespace candela
