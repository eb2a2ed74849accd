"""The dialog that imports replays. The work is done on a thread, a replay at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from minewise.errors import MinewiseError
from minewise.files import path_typed
from minewise.progress.importing import Importer, judged_replay
from minewise.progress.players import owner_of
from minewise.screen.jobs import Job
from minewise.screen.views.dialogs import Prompt
from minewise.store.store import Store
from minewise.words import counted

_QUESTION = (
    "Type or drop a replay, or a folder of them. "
    "AVF, EVF, EVFS, MVF, RMV and RAWVF are read, and so is another games.sqlite3."
)
_BAR_WIDTH = 30
_MOST_FAULTS_SHOWN = 3


class ImportDialog(Prompt):
    """Closing it stops the import, and keeps what was done."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close", key_display="Esc", priority=True)
    ]
    DISMISS = "Close"

    def __init__(self, store: Store) -> None:
        super().__init__("Import replays", _QUESTION, self._start)
        self._store, self._job = store, Job(self, patience=0)
        self._importer: Importer | None = None
        self._told: list[str] = []
        self._faults: list[str] = []
        self._whose = ""
        self._is_done = False

    @property
    def summary(self) -> str:
        return " ".join([*self._told, *(self._importer.summary() if self._importer else ())])

    def action_accept(self) -> None:
        if self._is_done:
            self.dismiss()
        elif not self._job.is_busy:
            try:
                self._start(self.answer)
            except MinewiseError as error:
                self.tell(f"{error}.", is_problem=True)

    def on_input_changed(self) -> None:
        self._is_done = False

    def on_unmount(self) -> None:
        self._job.cancel()

    def _start(self, answer: str) -> None:
        self._told, self._faults, self._importer, self._whose = [], [], None, ""
        self.tell("Looking for replays…", is_problem=False)
        self._go_on(self._steps(path_typed(answer)))

    def _go_on(self, steps: Iterator[str]) -> None:
        def show(progress: str) -> None:
            if progress:
                self.tell(progress, is_problem=False)
                self.call_later(self._go_on, steps)
            else:
                self._finish()

        if self.is_active:
            self._job.start(lambda: next(steps, ""), show)

    def _steps(self, path: Path) -> Iterator[str]:
        try:
            self._importer = importer = Importer(self._store, [str(path)], self._faults.append)
            yield "Importing… Esc stops."
            for line in importer.add_stores():
                self._told.append(line)
                yield line
            for source in importer.replays:
                filled = _BAR_WIDTH * importer.done // len(importer.replays)
                yield f"{'━' * filled:─<{_BAR_WIDTH}} {importer.done} of {len(importer.replays)}. Esc stops."
                importer.add_replay(*judged_replay(source))
            if importer.replays and (name := owner_of(self._store).name):
                self._whose = (
                    f"The replays of {name} count as yours. Progress lets you choose another player."
                )
        except MinewiseError as error:
            self._faults.insert(0, str(error))

    def _finish(self) -> None:
        self._is_done, more = bool(self.summary), len(self._faults) - _MOST_FAULTS_SHOWN
        faults = [f"{fault}." for fault in self._faults[:_MOST_FAULTS_SHOWN]]
        if more > 0:
            faults.append(f"And {counted(more, 'more file')}.")
        self.tell(*filter(None, [self.summary, *faults, self._whose]), is_problem=not self._is_done)
