#include "studio/widgets/dialogs.h"

#include <QFileDialog>
#include <QPushButton>

#include "studio/text.h"

namespace candela::studio {

void ask(QWidget* parent, const QString& question, const std::vector<Answer>& answers) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Candela Studio", {}, QMessageBox::NoButton, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    for (const Answer& answer : answers) {
        QPushButton* button = box->addButton(answer.text, answer.role);
        if (box->defaultButton() == nullptr) box->setDefaultButton(button);
        if (answer.act) QObject::connect(button, &QPushButton::clicked, parent, answer.act, Qt::QueuedConnection);
    }
    box->open();
}

void tell(QWidget* parent, std::string_view message) {
    ask(parent, qt_text(message), {{"OK", QMessageBox::RejectRole}});
}

void choose_file(QWidget* parent, const FileWanted& wanted,
                 const std::function<void(const std::filesystem::path&)>& then) {
    using enum FileWanted::Use;
    auto* dialog = new QFileDialog(parent, wanted.title, qt_path(wanted.start), wanted.filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(wanted.use == save ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setFileMode(wanted.use == save ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog->setDefaultSuffix(wanted.suffix);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent, [then](const QString& file) { then(path_of(file)); },
        Qt::QueuedConnection);
    dialog->open();
}

}  // namespace candela::studio
