#pragma once

#include <exception>
#include <expected>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/formatted.h"

namespace candela {

struct Error {
    enum class Kind : unsigned char {
        failure,    // A file or a device failed.
        usage,      // The caller asked for something that can't be meant.
        cancelled,  // The caller asked to stop before there was any result.
        lost,       // A GPU stopped working, and all that was on it is gone.
        full,       // A GPU has too little memory for the work.
        memory,     // The computer has.
    };

    // The same, with the file or the place that it arose in before it.
    [[nodiscard]] Error at(const std::string& place) const { return {place + ": " + message, kind}; }

    std::string message;
    Kind kind = Kind::failure;
};

template <class T = void>
using Result = std::expected<T, Error>;

// Faults that the work went on past.
using Warnings = std::vector<std::string>;

// Carries an Error from deep inside a layer to the guarded() at its boundary.
class Failure : public std::runtime_error {
public:
    explicit Failure(const Error& error) : std::runtime_error(error.message), kind_(error.kind) {}
    [[nodiscard]] Error error() const { return {what(), kind_}; }

private:
    Error::Kind kind_;
};

template <class... Args>
[[noreturn]] void fail(std::format_string<Args...> format, Args&&... args) {
    throw Failure({formatted(format, std::forward<Args>(args)...)});
}

template <class... Args>
[[noreturn]] void fail_usage(std::format_string<Args...> format, Args&&... args) {
    throw Failure({formatted(format, std::forward<Args>(args)...), Error::Kind::usage});
}

template <class T>
T value_or_fail(Result<T> result) {
    if (!result) throw Failure(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// Runs `work`, and turns whatever it throws into a value. A message begins with `subject`, if there is one.
template <class Work>
Result<std::invoke_result_t<const Work&>> guarded(const Work& work, const std::string& subject = {}) {
    Error error;
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<const Work&>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        error = failure.error();
    } catch (const std::bad_alloc&) {
        error = {"out of memory", Error::Kind::memory};
    } catch (const std::exception& other) {
        error.message = other.what();
    }
    return std::unexpected(subject.empty() ? error : error.at(subject));
}

// For a fault that costs the work only one part. Running out of memory is never that.
inline void go_on_without(std::string_view part, const Error& error, Warnings& warnings) {
    if (error.kind == Error::Kind::memory) throw Failure(error);
    warnings.push_back(formatted("{}; going on without {}", error.message, part));
}

}  // namespace candela
