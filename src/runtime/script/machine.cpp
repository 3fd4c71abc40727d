#include "runtime/script/machine.h"

#include <atomic>
#include <cstring>

#include <lua.hpp>

namespace candela {
namespace {

constexpr size_t most_script_bytes = size_t{128} << 20;
constexpr size_t largest_stack_bytes = size_t{17} << 20;
constexpr size_t longest_list = size_t{1} << 20;
constexpr const char* vector_table = "vec";

// A whole number is an integer, so that it prints as one.
void push_number(lua_State* state, double number) {
    const bool whole = number == std::floor(number) && std::abs(number) < 1e15;
    whole ? lua_pushinteger(state, static_cast<lua_Integer>(number)) : lua_pushnumber(state, number);
}

void push_value(lua_State* state, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return lua_pushboolean(state, *flag ? 1 : 0);
    if (const auto* number = std::get_if<double>(&value)) return push_number(state, *number);
    if (const auto* text = std::get_if<std::string>(&value)) {
        lua_pushlstring(state, text->data(), text->size());
    } else if (const auto* numbers = std::get_if<Numbers>(&value)) {
        lua_createtable(state, static_cast<int>(numbers->size()), 0);
        for (const auto [index, each] : std::views::enumerate(*numbers)) {
            lua_pushnumber(state, each);
            lua_rawseti(state, -2, index + 1);
        }
        luaL_setmetatable(state, vector_table);
    } else {
        lua_pushnil(state);
    }
}

// It runs none of the script's code.
Value value_at(lua_State* state, int index) {
    const int type = lua_type(state, index);
    if (type == LUA_TNIL) return {};
    if (type == LUA_TBOOLEAN) return lua_toboolean(state, index) != 0;
    if (type == LUA_TNUMBER) return lua_tonumber(state, index);
    const size_t size = lua_rawlen(state, index);
    if (size > longest_list) fail("a text or a list may be at most {} long here", longest_list);
    if (type == LUA_TSTRING) return std::string(lua_tostring(state, index), size);
    if (type != LUA_TTABLE || size == 0)
        fail("expected a number, a vec, text, true, false or nil, not this {}", lua_typename(state, type));
    Numbers numbers(size);
    for (size_t i = 0; i < size; ++i) {
        const bool is_number = lua_rawgeti(state, index, static_cast<lua_Integer>(i) + 1) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(state, -1);
        lua_pop(state, 1);
        if (!is_number) fail("a list may hold only numbers here");
    }
    return numbers;
}

// The innermost call that is in the script's own file, if any. It allocates nothing.
bool find_script_frame(lua_State* state, lua_Debug& frame) {
    for (int level = 0; level < 200 && lua_getstack(state, level, &frame) != 0; ++level) {
        lua_getinfo(state, "Sl", &frame);
        if (frame.source[0] == '@') return true;
    }
    return false;
}

}  // namespace

std::string_view script_library() {
    return
#include "runtime/script_library.inc"
        ;
}

LuaMachine& LuaMachine::of(lua_State* state) {
    void* self = nullptr;
    lua_getallocf(state, &self);
    return *static_cast<LuaMachine*>(self);
}

// Lua answers a refusal with a jump, so the host's own code is never refused.
void* LuaMachine::allocate(void* self, void* block, size_t old_size, size_t size) {
    auto& machine = *static_cast<LuaMachine*>(self);
    if (block == nullptr) old_size = 0;
    const sig_atomic_t shielded = machine.watch_.shielded;
    // Lua's stack can't be read while it is being moved, so what may be that is refused last, and with no line.
    const bool may_be_stack = block != nullptr && size <= largest_stack_bytes;
    const size_t most = may_be_stack ? 2 * most_script_bytes : most_script_bytes;
    if (shielded == 0 && size > old_size && size - old_size > most - std::min(machine.bytes_, most)) {
        if (!may_be_stack) machine.note_line();
        return nullptr;
    }
    machine.watch_.shielded = 1;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    void* fresh = size > 0 ? guarded([&] { return machine.memory_.allocate(size); }).value_or(nullptr) : nullptr;
    if (fresh != nullptr && block != nullptr) std::memcpy(fresh, block, std::min(size, old_size));
    if (fresh != nullptr || size == 0) {
        if (block != nullptr) machine.memory_.deallocate(block, old_size);
        machine.bytes_ += size - old_size;
    }
    std::atomic_signal_fence(std::memory_order_seq_cst);
    machine.watch_.shielded = shielded;
    return fresh;
}

int LuaMachine::call_host(lua_State* state) {
    LuaMachine& machine = of(state);
    const int count = lua_gettop(state);
    machine.watch_.shielded = 1;
    const int ticks = machine.watch_.ticks;
    bool failed = false;
    {
        const Result<Values> results = guarded([&] {
            if (machine.bytes_ > most_script_bytes) {
                machine.spent_ = true;
                fail("it took over {} MiB", most_script_bytes >> 20);
            }
            Values arguments;
            for (int i = 1; i <= count; ++i) arguments.push_back(value_at(state, i));
            return (*static_cast<const HostFunctions::mapped_type*>(lua_touserdata(state, lua_upvalueindex(1))))(
                arguments);
        });
        failed = !results;
        for (const Value& value : results ? *results : Values{results.error().message}) push_value(state, value);
    }
    // The host's own slow work, such as readying a large scene for rays, is not the script's fault.
    if (machine.watch_.ticks > ticks) machine.watch_.ticks = ticks + 1;
    machine.watch_.shielded = 0;
    // Both of these jump, so nothing here may have a destructor left to run.
    machine.watch_.enforce();
    return failed ? lua_error(state) : lua_gettop(state) - count;
}

// An error in the library or the host is put at the script's line that led to it.
int LuaMachine::locate_error(lua_State* state) {
    const std::string& name = of(state).name_;
    std::string_view message =
        lua_type(state, 1) == LUA_TSTRING ? lua_tostring(state, 1) : "it raised an error that is not text";
    if (lua_Debug frame; find_script_frame(state, frame)) {
        // Lua's own messages begin with a shortened name and a line.
        if (const size_t end = message.find(": ");
            end != std::string_view::npos && (message.starts_with(frame.short_src) || message.starts_with("library:")))
            message.remove_prefix(end + 2);
        lua_pushfstring(state, "%s:%d: ", name.c_str(), frame.currentline);
        lua_pushlstring(state, message.data(), message.size());
        lua_concat(state, 2);
    }
    return 1;
}

void LuaMachine::note_line() {
    if (lua_Debug frame; find_script_frame(watch_.state, frame)) line_ = frame.currentline;
}

Error LuaMachine::fault(const std::string& cause) const {
    return {line_ > 0 ? formatted("{}:{}: {}", name_, line_, cause) : formatted("{}: {}", name_, cause)};
}

void LuaMachine::load(std::string_view source, const std::string& name) const {
    if (luaL_loadbufferx(watch_.state, source.data(), source.size(), name.c_str(), "t") != LUA_OK)
        fail("{}", lua_tostring(watch_.state, -1));
}

LuaMachine::LuaMachine(const std::string& name, std::string_view source, const HostFunctions& host, uint32_t seed)
    : name_(name) {
    if (source.size() > most_script_bytes / 16)
        fail("{}: a script may have at most {} MiB", name, most_script_bytes >> 24);
    watch_.shielded = 1;
    lua_State* state = watch_.state = lua_newstate(allocate, this);
    if (state == nullptr) throw std::bad_alloc();
    for (const auto& [library, open] : {std::pair{LUA_GNAME, luaopen_base},
                                        {LUA_COLIBNAME, luaopen_coroutine},
                                        {LUA_TABLIBNAME, luaopen_table},
                                        {LUA_STRLIBNAME, luaopen_string},
                                        {LUA_MATHLIBNAME, luaopen_math},
                                        {LUA_UTF8LIBNAME, luaopen_utf8}})
        luaL_requiref(state, library, open, 1);
    load(source, "@" + name);
    lua_settop(state, 0);

    lua_pushcfunction(state, locate_error);
    load(script_library(), "=library");
    lua_newtable(state);
    for (const auto& [key, function] : host) {
        lua_pushlightuserdata(state, const_cast<HostFunctions::mapped_type*>(&function));
        lua_pushcclosure(state, call_host, 1);
        lua_setfield(state, -2, key.c_str());
    }
    luaL_newmetatable(state, vector_table);
    // Each entity runs the same code with globals of its own.
    load(formatted("local _ENV = ...; {}", source), "@" + name);
    lua_pushinteger(state, seed);
    value_or_fail(run(4, 1));
}

// The stack has the error handler, and ends with a function and its arguments.
Result<> LuaMachine::run(int arguments, int results) {
    watch_.ticks = line_ = 0;
    if (sigsetjmp(watch_.escape, 0) != 0) {
        Watchdog::watch(nullptr);
        spent_ = true;
        note_line();
        return std::unexpected(fault("it ran for over a second without returning"));
    }
    Watchdog::watch(&watch_);
    watch_.shielded = 0;
    const int status = lua_pcall(watch_.state, arguments, results, 1);
    watch_.shielded = 1;
    Watchdog::watch(nullptr);
    spent_ = spent_ || watch_.is_overdue() || status == LUA_ERRMEM;
    if (status == LUA_ERRMEM) return std::unexpected(fault(formatted("it took over {} MiB", most_script_bytes >> 20)));
    if (status == LUA_OK && !spent_) return {};
    const bool says = status != LUA_OK && lua_type(watch_.state, -1) == LUA_TSTRING;
    const std::string message = says ? lua_tostring(watch_.state, -1) : "it took too much time or memory";
    return std::unexpected(message.starts_with(name_) ? Error{message} : fault(message));
}

Result<> LuaMachine::call(const char* function, std::span<const Value> arguments) {
    lua_State* state = watch_.state;
    lua_settop(state, 2);
    lua_getfield(state, 2, function);
    for (const Value& argument : arguments) push_value(state, argument);
    return run(static_cast<int>(arguments.size()), 0);
}

}  // namespace candela
