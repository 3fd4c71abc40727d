#pragma once

#include <string_view>
#include <vector>

#include "core/stopwatch.h"

namespace candela {

struct Span {
    std::string_view name;  // A literal.
    double start_ms = 0;
    double milliseconds = 0;
    unsigned depth = 0;
};

// While it lives, it collects the zones of the thread that made it.
class Profile {
public:
    Profile();
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;
    ~Profile();

    [[nodiscard]] double now_ms() const { return clock_.milliseconds(); }

    // In the order that they began.
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

private:
    friend class Zone;

    Profile* outer_;
    Stopwatch clock_;
    std::vector<Span> spans_;
    unsigned depth_ = 0;
};

// Times a scope. It costs a load and a branch where no Profile is collecting.
class Zone {
public:
    explicit Zone(std::string_view name);
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone();

private:
    Profile* profile_;
    std::size_t index_ = 0;
};

}  // namespace candela
