#include "cli/steps.h"

#include <print>

#include "core/parallel.h"
#include "core/text.h"

namespace candela::cli {

void warn(const Warnings& warnings) {
    for (const std::string& warning : warnings) std::println(stderr, "warning: {}", printable(warning));
}

Entity open(Scene& scene, const Arguments& arguments) {
    Entity entity{};
    with_threads(arguments.settings.threads.value_or(0),
                 [&] { entity = value_or_fail(open_model(scene, arguments.model)); });
    if (arguments.command != Arguments::Command::info) warn(scene.find<ModelInstance>(entity)->model->warnings);
    return entity;
}

void print_timings(FILE* stream, const Profile& profile) {
    for (const Span& span : profile.spans())
        std::println(stream, "{:10.1f} ms  {:{}}{}", span.milliseconds, "", 2 * span.depth, span.name);
}

}  // namespace candela::cli
