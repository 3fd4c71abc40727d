#include "engine/still.h"

#include "core/parallel.h"
#include "engine/photographer.h"
#include "scene/follower.h"

namespace candela {

Result<Still> render_still(const Scene& scene, const Settings& settings, Colours colours, const Monitor& monitor,
                           std::optional<Shot::Samples> samples) {
    return guarded([&] {
        Still still;
        with_threads(settings.threads.value_or(0), [&] {
            Photographer::Moment moment{take_snapshot(scene), scene.time};
            if (settings.channel.has(OutputChannel::motion))
                moment.earlier = {Follower().take_snapshot(scene, usual_frame_seconds)};
            Photographer photographer;
            photographer.begin(settings, colours, std::move(moment), samples);
            still = photographer.take({}, monitor);
        });
        return still;
    });
}

void develop_still(Still& still, Colours colours) {
    if (colours == Colours::film) return;
    Film film = std::exchange(still.film, {});
    if (colours == Colours::radiance) {
        still.radiance = total_radiance(film, still.display.background);
    } else {
        still.picture = film.picture.empty() ? develop(film, still.display) : std::move(film.picture);
    }
}

}  // namespace candela
