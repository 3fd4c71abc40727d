#pragma once

#include <memory>
#include <vector>

#include "cpu/path/ray_scene.h"
#include "cpu/path/wave.h"
#include "render/tracing.h"

namespace candela {

// A scene made ready for the kernel, and a wave for each thread.
class Tracer {
public:
    // Rebuilds what has changed, and gives a job that can be traced until the next call.
    TraceJob prepare(const RenderScene& scene, const Shot& shot);

    // The calling thread's.
    Wave& wave();
    void trace(const TraceJob& job, Wave& wave) const { kernel_(job, wave); }

private:
    void rebuild(const RenderScene& scene, double expected_samples);

    RenderScene::Revisions seen_;
    std::unique_ptr<RayScene> rays_;
    LightTree lights_;
    void (*kernel_)(const TraceJob&, Wave&) = nullptr;
    std::vector<std::unique_ptr<Wave>> waves_;
};

}  // namespace candela
