#include "cli/render.h"

#include <print>

#include "cli/progress_bar.h"
#include "cli/slurm.h"
#include "cli/steps.h"
#include "cli/supervisor.h"
#include "core/text.h"
#include "engine/data_channels.h"
#include "engine/parts.h"
#include "io/image_file.h"

namespace candela::cli {
namespace {

void announce(std::span<const OutputFile> files, const Still& still, const Profile& profile,
              const Arguments& arguments) {
    if (!arguments.quiet) {
        const uvec2 size = !still.picture.empty()    ? still.picture.size()
                           : !still.radiance.empty() ? still.radiance.size()
                                                     : arguments.settings.resolution;
        std::vector<std::string> facts{
            formatted("{}x{}{}{}", size.x, size.y, still.device.empty() ? "" : " on ", still.device)};
        if (arguments.settings.channel.has(OutputChannel::colour))
            facts.push_back(formatted("{:.0f} samples a pixel", still.samples));
        if (!still.picture.empty()) facts.push_back(formatted("exposure {}", still.exposure));
        std::string names;
        for (const OutputFile& file : files) names += (names.empty() ? "" : ", ") + printable(file.path.string());
        std::println("{}: {}, {:.2f} s", names, join(facts), profile.now_ms() / 1000);
    }
    if (!arguments.timings) return;
    print_timings(stdout, profile);
    for (const PassTime& pass : still.passes)
        std::println("{:10.1f} ms  on the device: {}", pass.milliseconds, pass.name);
}

Colours check_files(std::span<const OutputFile> files, const Settings& settings) {
    for (const OutputFile& file : files) {
        value_or_fail(colours_for(file, settings));
        value_or_fail(check_writable(file.path));
    }
    return value_or_fail(colours_for(files[0], settings));
}

Still draw(const Subject& subject, Colours colours, const Arguments& arguments,
           std::optional<Shot::Samples> samples = {}) {
    Still still = value_or_fail(
        render_still(subject.scene, subject.settings, colours, ProgressBar(arguments.quiet).monitor(), samples));
    warn(still.warnings);
    if (!still.drew_something && !still.partial) warn({"nothing is in view"});
    return still;
}

void render_one(std::vector<OutputFile> files, const Arguments& arguments) {
    const Profile profile;
    const Colours colours = check_files(files, arguments.settings);
    const Subject subject = open(arguments);
    for (const OutputFile& file : files) value_or_fail(check_output(file.path, subject));
    const Still still = draw(subject, colours, arguments);

    for (OutputFile& file : files) {
        if (still.partial) file.path.replace_extension(".partial" + file.path.extension().string());
        value_or_fail(save_still(file, still, arguments.settings));
    }
    if (still.partial)
        throw Failure({"stopped; the picture so far is in " + files[0].path.string(), Error::Kind::cancelled});
    if (const std::filesystem::path ids = ids_path(files); !ids.empty()) {
        value_or_fail(check_output(ids, subject));
        value_or_fail(write_file(ids, as_bytes(describe_ids(subject.scene))));
        files.emplace_back(ids);
    }
    announce(files, still, profile, arguments);
}

void render_part(const OutputFile& file, const Arguments& arguments) {
    const Profile profile;
    const Shot::Samples samples = value_or_fail(samples_of(arguments.shard, arguments.settings));
    if (value_or_fail(format_for(file.path, arguments.settings.resolution)) != ImageFormat::exr)
        fail_usage("{}: a shard of one picture is an .exr file, which `candela merge` makes the picture from",
                   file.path.string());
    check_files({&file, 1}, arguments.settings);
    const Subject subject = open(arguments);
    value_or_fail(check_output(file.path, subject));
    const Still still = draw(subject, Colours::film, arguments, samples);
    if (still.partial) throw Failure({"stopped before the shard had all its samples", Error::Kind::cancelled});
    value_or_fail(save_part(file.path, still, arguments.shard, arguments.model, subject, subject.settings));
    announce({&file, 1}, still, profile, arguments);
}

void render_picture(const std::vector<OutputFile>& files, bool submits, const Arguments& arguments) {
    if (arguments.slurm && submits) {
        check_files(files, arguments.settings);
        value_or_fail(samples_of({1, *arguments.slurm}, arguments.settings));
        value_or_fail(guarded([&] { const MappedFile model(arguments.model.path); }, arguments.model.path.string()));
        submit_picture(arguments, files[0].path);
    } else if (arguments.slurm) {
        render_part({part_path(files[0].path, arguments.shard.index)}, arguments);
    } else if (arguments.shard.count > 1) {
        render_part(files[0], arguments);
    } else {
        render_one(files, arguments);
    }
}

}  // namespace

void render(Arguments arguments) {
    if (!arguments.list.empty()) arguments.inputs.append_range(read_list(arguments.list));
    if (arguments.inputs.empty()) fail_usage("MODEL is required; see --help");
    if (arguments.slurm ? arguments.shard.count > 1 : !arguments.sbatch.empty())
        fail_usage("--slurm makes its own shards, and --sbatch goes only with it");
    const std::optional<Shard> task = arguments.slurm.and_then(shard_of_task);
    arguments.shard = task.value_or(arguments.shard);
    Batch batch{find_models(arguments.inputs),
                arguments.model,
                arguments.settings,
                arguments.series,
                OutputPattern(arguments.output.string()),
                arguments.transforms.empty() ? OutputPattern() : OutputPattern(arguments.transforms),
                arguments.shard,
                arguments.overwrite};
    const bool is_one = batch.items.size() == 1 && !batch.output.names_many_pictures() && !batch.series.any() &&
                        !batch.series.duration && batch.transforms.empty();
    if (is_one) {
        arguments.model.path = batch.items[0].model;
        render_picture(batch.output.files(arguments.settings.channel, batch.items[0]), !task, arguments);
        return;
    }
    batch = value_or_fail(prepare_batch(std::move(batch)));
    if (arguments.slurm && !task) {
        submit_batch(arguments, batch.output.folder());
    } else {
        supervise(batch, arguments.quiet);
    }
}

void merge(const Arguments& arguments) {
    const Profile profile;
    const Still still =
        value_or_fail(merge_parts(arguments.inputs, arguments.output, ProgressBar(arguments.quiet).monitor()));
    warn(still.warnings);
    announce(std::array{OutputFile{arguments.output}}, still, profile, arguments);
}

}  // namespace candela::cli
