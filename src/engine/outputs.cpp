#include "engine/outputs.h"

#include "core/profile.h"
#include "engine/data_channels.h"
#include "io/image_file.h"

namespace candela {
namespace {

bool is_transparent(const OutputFile& file, const Settings& settings) {
    return file.channels.has(OutputChannel::colour) && settings.background.kind == Background::Kind::transparent;
}

// A file's only layer has the names that programs show.
ChannelNames names_of(OutputChannel channel, bool alone, bool alpha) {
    using enum OutputChannel;
    if (channel == depth) return {"Z"};
    if (channel == colour) return alpha ? ChannelNames{"R", "G", "B", "A"} : ChannelNames{"R", "G", "B"};
    const bool is_id = channel == object || channel == material;
    if (alone) return is_id ? ChannelNames{"Y"} : ChannelNames{"R", "G", "B"};
    ChannelNames names = is_id               ? ChannelNames{"id"}
                         : channel == motion ? ChannelNames{"X", "Y"}
                         : channel == normal ? ChannelNames{"X", "Y", "Z"}
                                             : ChannelNames{"R", "G", "B"};
    for (std::string& name : names) name = formatted("{}.{}", to_text(channel), name);
    return names;
}

}  // namespace

Result<Colours> colours_for(const OutputFile& file, const Settings& settings) {
    using enum ImageFormat;
    return guarded([&] {
        value_or_fail(check_settings(settings));
        const ImageFormat format = value_or_fail(format_for(file.path, settings.resolution));
        const std::string name = file.path.string();
        if (file.channels.each().size() > 1 && format != exr)
            fail_usage("{}: only .exr holds several channels; {{channel}} in the name makes a file of each", name);
        if (file.channels.has_ids() && (format == jpeg || format == webp))
            fail_usage("{}: this format would blur the ids; use .png or .exr", name);
        if (is_transparent(file, settings) && !holds_alpha(format) && !holds_radiance(format))
            fail_usage("{}: this format can't hold a transparent background; use .png, .webp or .exr", name);
        return holds_radiance(format) ? Colours::radiance : Colours::srgb;
    });
}

Result<> check_output(const std::filesystem::path& path, const Provenance& model) {
    for (const std::filesystem::path& source : model.sources) {
        if (std::error_code error; std::filesystem::equivalent(path, source, error)) {
            return std::unexpected(
                Error{"the model uses this file, so no picture is written over it", Error::Kind::usage}.at(
                    path.string()));
        }
    }
    return check_writable(path);
}

Result<> save_still(const OutputFile& file, const Still& still, const Settings& settings) {
    const Zone zone("save");
    const Result<ImageFormat> format = format_for(file.path, settings.resolution);
    if (!format) return std::unexpected(format.error());
    const bool alpha = is_transparent(file, settings) && holds_alpha(*format);
    const std::vector<OutputChannel> channels = file.channels.each();
    if (!holds_radiance(*format)) {
        if (channels[0] == OutputChannel::colour) return save_image(file.path, still.picture, alpha);
        return save_image(file.path, data_as_picture(channels[0], still.data.at(channels[0])), false);
    }
    std::vector<ExrLayer> layers;
    layers.reserve(channels.size());
    for (const OutputChannel channel : channels) {
        layers.emplace_back(names_of(channel, channels.size() == 1, alpha),
                            channel == OutputChannel::colour ? &still.radiance : &still.data.at(channel));
    }
    return save_layers(file.path, layers);
}

std::filesystem::path ids_path(std::span<const OutputFile> files) {
    const auto found = std::ranges::find_if(files, [](const OutputFile& file) { return file.channels.has_ids(); });
    return found != files.end() ? std::filesystem::path(found->path).replace_extension(".ids.json") : "";
}

}  // namespace candela
