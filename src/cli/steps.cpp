#include "cli/steps.h"

#include <print>

#include "core/text.h"

namespace candela::cli {

void warn(const Warnings& warnings) {
    for (const std::string& warning : warnings) std::println(stderr, "warning: {}", printable(warning));
}

Subject open(const Arguments& arguments) {
    Subject subject = value_or_fail(open_whole_subject(arguments.model, arguments.settings));
    warn(subject.warnings);
    return subject;
}

void print_timings(FILE* stream, const Profile& profile) {
    for (const Span& span : profile.spans())
        std::println(stream, "{:10.1f} ms  {:{}}{}", span.milliseconds, "", 2 * span.depth, span.name);
}

}  // namespace candela::cli
