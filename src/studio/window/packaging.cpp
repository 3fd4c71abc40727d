#include "studio/window/packaging.h"

#include <QCoreApplication>
#include <QInputDialog>
#include <QProcess>
#include <csignal>

#include "studio/text.h"
#include "studio/widgets/dialogs.h"

namespace candela::studio {
namespace {

namespace fs = std::filesystem;

// A package holds a copy of the program that makes it, so this one can't. It gives what that printed.
std::string run_packager(const QString& program, const fs::path& scene, const fs::path& folder,
                         const Monitor& monitor) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, {"package", qt_path(scene), "-o", qt_path(fs::absolute(folder))});
    if (!process.waitForStarted()) fail("{} can't be run: {}", text_of(program), text_of(process.errorString()));
    while (!process.waitForFinished(100) && process.state() != QProcess::NotRunning && !monitor.stopped()) continue;
    if (process.state() != QProcess::NotRunning) kill(static_cast<pid_t>(process.processId()), SIGINT);
    process.waitForFinished(-1);
    std::string said = process.readAll().trimmed().toStdString();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) fail("{}", said);
    return said;
}

}  // namespace

void offer_package(Editor& editor, Files& files, QWidget* window) {
    const auto write = [&editor, window](const fs::path& folder) {
        const auto work = [folder, scene = editor.document().path(),
                           program = QCoreApplication::applicationDirPath() + "/candela"](const Monitor& monitor) {
            return run_packager(program, scene, folder, monitor);
        };
        editor.tasks().start("Packaging", work, [&editor, window](const Result<std::string>& said) {
            if (succeeded_or_told(editor, window, said)) editor.log(LogLine::Level::note, "Packaged as " + *said);
        });
        editor.changed();
    };
    const auto choose = [&editor, window, write] {
        auto* dialog = new QInputDialog(window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle("Package Game");
        dialog->setLabelText("A new folder for the game, or that of an earlier package:");
        dialog->setOkButtonText("Package");
        dialog->setTextValue(qt_path(editor.document().project() / "package"));
        QObject::connect(dialog, &QInputDialog::textValueSelected, window, [&editor, write](const QString& typed) {
            write(editor.document().project() / path_of(typed.trimmed()));
        });
        dialog->open();
    };
    editor.document().is_unsaved() || editor.document().path().empty() ? files.save(choose) : choose();
}

}  // namespace candela::studio
