#include "engine/parts.h"

#include "core/text.h"
#include "engine/denoiser.h"
#include "engine/part_note.h"
#include "io/image_file.h"

namespace candela {
namespace {

struct FilmLayer {
    Image<vec4> Film::* image;
    std::string_view prefix;
};
constexpr auto film_layers = std::to_array<FilmLayer>(
    {{&Film::lit, ""}, {&Film::unlit, "unlit."}, {&Film::albedo, "albedo."}, {&Film::normal, "normal."}});

ChannelNames names_of(const FilmLayer& layer) {
    ChannelNames names;
    for (const char letter : std::string_view("RGBA")) names.push_back(std::string(layer.prefix) + letter);
    return names;
}

struct Note : PartNote {
    std::filesystem::path path;
    uvec2 size{0};
};

// It goes by what the files hold, so machines may keep them anywhere, and draw on any device.
std::string picture_of(const ModelRequest& request, const Provenance& model, Settings settings, Shard shard) {
    std::vector<std::filesystem::path> files(std::from_range, model.sources);
    if (!settings.environment.file.empty()) files.emplace_back(settings.environment.file);
    settings.device = {};
    settings.gpu_memory.reset();
    settings.path.instructions.reset();
    ModelRequest plain = request;
    plain.given.clear();
    return digest_of(plain, settings).add(shard.count, content_of(files)).text();
}

Note read_note(const std::filesystem::path& path) {
    const MappedFile mapped(path);
    const ExrFile file(mapped.bytes());
    return {decode_part_note(file.note()), path, file.size()};
}

// In the order of their shards. The picture is the one that most of them are of.
std::vector<Note> gather_notes(std::span<const std::filesystem::path> paths) {
    std::vector<std::string> faults;
    std::vector<Note> notes;
    std::map<std::string, size_t> votes;
    for (const std::filesystem::path& path : paths) {
        Result<Note> note = guarded([&] { return read_note(path); }, path.string());
        if (note) {
            ++votes[notes.emplace_back(std::move(*note)).picture];
        } else {
            faults.push_back(note.error().message);
        }
    }
    const Note leader =
        notes.empty() ? Note{}
                      : *std::ranges::max_element(notes, {}, [&](const Note& note) { return votes[note.picture]; });
    std::map<size_t, Note> shards;
    for (const Note& note : notes) {
        if (note.picture != leader.picture || note.size != leader.size || note.shards != leader.shards) {
            faults.push_back(
                formatted("{} doesn't belong with {}: its model, its settings or its count of shards differ",
                          note.path.string(), leader.path.string()));
        } else if (const auto [entry, added] = shards.try_emplace(note.shard, note); !added) {
            faults.push_back(formatted("{} and {} are both shard {}/{}", entry->second.path.string(),
                                       note.path.string(), note.shard, note.shards));
        }
    }
    for (size_t first = 1; first <= leader.shards; ++first) {
        if (shards.contains(first)) continue;
        const auto next = shards.upper_bound(first);
        const size_t last = next != shards.end() ? next->first - 1 : leader.shards;
        faults.push_back(
            first == last ? formatted("shard {}/{} is missing", first, leader.shards)
                          : formatted("shards {}/{} to {}/{} are missing", first, leader.shards, last, leader.shards));
        first = last;
    }
    if (!faults.empty()) fail("{}", join(faults, "; "));
    return {std::from_range, shards | std::views::values};
}

// `share` is the part's, of the samples so far.
void add_part(Film& mean, const std::filesystem::path& path, float share) {
    const MappedFile mapped(path);
    ExrFile file(mapped.bytes());
    const bool first = mean.lit.empty();
    for (const FilmLayer& layer : film_layers) {
        Image<vec4>& image = mean.*layer.image;
        const ChannelNames names = names_of(layer);
        if (first ? !file.has(names[0]) && !layer.prefix.empty() : image.empty()) continue;
        if (!file.has(names[0]) || (!first && file.size() != image.size())) fail("it has no channel {}", names[0]);
        const Image<vec4> own = file.read(names);
        if (first) image = Image<vec4>(own.size());
        for (size_t i = 0; i < own.pixels().size(); ++i)
            image.pixels()[i] += (own.pixels()[i] - image.pixels()[i]) * share;
    }
}

}  // namespace

Result<Shot::Samples> samples_of(Shard shard, const Settings& settings) {
    return guarded([&] {
        const std::string_view lead = "--shard shares out the samples of one picture, so it needs";
        if (settings.mode != Mode::path || settings.channel != OutputChannel::colour)
            fail_usage("{} path mode and only the colour channel", lead);
        if (settings.time_limit) fail_usage("{} to go without --time-limit", lead);
        const size_t total = settings.samples.value_or(0);
        if (total < shard.count) fail_usage("{} --samples of at least {}", lead, shard.count);
        const auto before = [&](size_t index) { return static_cast<uint32_t>(total * index / shard.count); };
        return Shot::Samples{before(shard.index - 1), before(shard.index) - before(shard.index - 1)};
    });
}

Result<> save_part(const std::filesystem::path& path, const Still& still, Shard shard, const ModelRequest& request,
                   const Provenance& model, const Settings& settings) {
    return guarded([&] {
        const PartNote note{picture_of(request, model, settings, shard),
                            shard.index,
                            shard.count,
                            value_or_fail(samples_of(shard, settings)).count,
                            settings.background.kind == Background::Kind::transparent,
                            still.exposure,
                            still.display};
        std::vector<ExrLayer> layers;
        for (const FilmLayer& layer : film_layers) {
            if (!(still.film.*layer.image).empty()) layers.emplace_back(names_of(layer), &(still.film.*layer.image));
        }
        value_or_fail(save_layers(path, layers, encode_part_note(note)));
    });
}

Result<Still> merge_parts(std::span<const std::filesystem::path> parts, const std::filesystem::path& output,
                          const Monitor& monitor) {
    return guarded([&] {
        for (const std::filesystem::path& part : parts) {
            if (std::error_code error; std::filesystem::equivalent(part, output, error))
                fail_usage("{}: this is one of the parts, so no picture is written over it", output.string());
        }
        const std::vector<Note> notes = gather_notes(parts);
        const Note& first = notes.at(0);
        const Settings settings{
            .resolution = first.size,
            .background = {first.transparent ? Background::Kind::transparent : Background::Kind::environment}};
        const Colours colours = value_or_fail(colours_for({output}, settings));
        value_or_fail(check_writable(output));

        Still still{.display = first.display, .exposure = first.exposure};
        for (const Note& note : notes) {
            const auto samples = static_cast<double>(note.samples);
            still.samples += samples;
            value_or_fail(guarded([&] { add_part(still.film, note.path, static_cast<float>(samples / still.samples)); },
                                  note.path.string()));
        }
        // Only parts that are to be denoised have guides.
        if (!still.film.albedo.empty() && !still.film.normal.empty()) {
            if (const std::string lack = Denoiser::lack(); !lack.empty()) {
                still.warnings.push_back(lack + ", so the picture is not denoised");
            } else if (!Denoiser().denoise(still.film, still.display.exposure, monitor)) {
                fail_stopped();
            }
        }
        develop_still(still, colours);
        value_or_fail(save_still({output}, still, settings));
        return still;
    });
}

}  // namespace candela
