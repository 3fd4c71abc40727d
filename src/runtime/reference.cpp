#include "runtime/reference.h"

#include "runtime/script/machine.h"
#include "scene/component_kind.h"

namespace candela {
namespace {

std::string table_of(std::span<const FieldAccess> fields, bool has_defaults = true) {
    if (fields.empty()) return {};
    std::string text = has_defaults ? "\n| Field | Default | Takes | Meaning |\n| --- | --- | --- | --- |\n"
                                    : "\n| Field | Takes | Meaning |\n| --- | --- | --- |\n";
    for (const FieldAccess& field : fields) {
        const std::string initial =
            field.initial == Value(HUGE_VAL) ? "no limit" : "`" + value_text(field.initial) + "`";
        text += formatted("| `{}` | {}{} | {} |\n", field.name, has_defaults ? initial + " | " : "", field.form,
                          field.help);
    }
    return text;
}

}  // namespace

std::string component_reference() {
    std::string text = "## The project\n" + table_of(project_fields());
    for (const ComponentKind& kind : component_kinds())
        text += formatted("\n## `{}`\n\n{}\n{}", kind.name, kind.help, table_of(kind.fields));
    return text + "\n## Overrides of a node\n" + table_of(node_fields(), false) + "\n## Overrides of a material\n" +
           table_of(material_fields(), false);
}

std::string scripting_reference() {
    std::string text;
    for (const auto piece : script_library() | std::views::split('\n')) {
        std::string_view line(piece);
        if (!line.starts_with("--- ")) continue;
        line.remove_prefix(4);
        text += line.starts_with('`')
                    ? formatted("| {} |\n", line)
                    : formatted("## {}\n\n| | |\n| --- | --- |\n", line).insert(0, text.empty() ? "" : "\n");
    }
    text += "\n## Fields\n\n| Component | Fields |\n| --- | --- |\n";
    for (const ComponentKind& kind : component_kinds()) {
        text += formatted("| [`e.{0}`](components.md#{0}) |", kind.name);
        for (const FieldAccess& field : kind.fields) text += formatted(" `{}`", field.name);
        text += kind.fields.empty() ? " any, as in `[\"material/Paint/roughness\"]` |\n" : " |\n";
    }
    return text;
}

}  // namespace candela
