"""What one chat has already seen, and what its turns left in memory. Held in memory only."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..config import Settings
from ..model import limits
from ..model.facts import Fact
from .transcript import Transcript

REMEMBERED_TURNS = 50
REMEMBERED_LINES = 2000


@dataclass(frozen=True, slots=True)
class Author:
    """Who is speaking. A blank id is nobody we know."""

    id: str = ""
    name: str = ""
    is_bot: bool = False


@dataclass
class Turn:
    number: int
    author: Author
    wordings: list[str]  # Hermes hands each hook its own cut of the message.
    recalled: bool = False
    synced: bool = False
    undone: bool = False
    captured: dict[int, str] = field(default_factory=dict)  # Facts taken from the message, by id.


@dataclass(frozen=True, slots=True)
class _Sent:
    turn: int
    content: str
    line: str
    present_at: int | None = None  # The latest turn whose transcript showed it.
    gone: bool = False


def _tail(message: str) -> str:
    return message[-limits.QUERY_CHARS :]


class Conversation:
    """Safe to use from the turn's thread, the recall's and the worker's at once."""

    def __init__(self, settings: Settings) -> None:
        self._window, self._presence = settings.prefetch_repeat_turns, settings.prefetch_presence_gate
        self._lock = threading.RLock()
        self._turns: deque[Turn] = deque(maxlen=REMEMBERED_TURNS)
        self._sent: dict[tuple[Path, int], _Sent] = {}
        self.turns = 0
        self._read_up_to = 0  # The latest turn whose transcript we have read.
        self._compacted_at = 0
        self._rewound_at = 0
        self._rewind_is_open = False  # Until a transcript has shown how far it went.
        self.journalled: set[tuple[Path, int, int]] = set()
        self.examined: set[int] = set()  # Hashes of the messages that facts were captured from, or could have been.

    def begin_turn(self, message: str, author: Author) -> Turn:
        with self._lock:
            self.turns += 1
            self._turns.append(Turn(self.turns, author, [_tail(message)]))
            return self._turns[-1]

    def turn_to_recall(self, message: str, author: Author) -> tuple[Turn, str]:
        """The turn that a recall belongs to, and the message before it."""
        with self._lock:
            last = self._turns[-1] if self._turns else None
            is_over = last and (last.recalled or last.synced or last.undone or last.author != author)
            turn = last if last and not is_over else self.begin_turn("", author)
            turn.recalled = True
            turn.wordings.append(_tail(message))
            earlier = (known for known in reversed(self._turns) if known is not turn and not known.undone)
            return turn, next((known.wordings[-1] for known in earlier), "")

    def turn_to_sync(self, message: str, author: Author) -> Turn:
        """The turn that has just been answered. The next one may have begun already, perhaps someone else's."""
        with self._lock:
            waiting = (turn for turn in self._turns if not turn.synced and _tail(message) in turn.wordings)
            # An interrupted turn is never synced, and is often undone and then said again.
            turn = min(waiting, key=lambda turn: turn.undone, default=None) or self.begin_turn(message, author)
            turn.synced = True
            return turn

    def mark_sent(self, store: Path, turn: Turn, lines: Iterable[tuple[Fact, str]]) -> None:
        with self._lock:
            for fact, line in lines:
                self._sent.pop((store, fact.fact_id), None)
                self._sent[store, fact.fact_id] = _Sent(turn.number, fact.content, line)
            while len(self._sent) > REMEMBERED_LINES:
                del self._sent[next(iter(self._sent))]

    def holds(self, store: Path, fact: Fact, turn: Turn) -> bool:
        """Whether the model can still see this fact, so that sending it again would only cost tokens."""
        sent = self._sent.get((store, fact.fact_id))
        if sent is None or sent.content != fact.content:
            return False
        if turn.number - sent.turn <= self._window:
            return True
        if not self._presence or sent.gone or self._read_up_to <= self._compacted_at:
            return False
        # The transcript of the turn before may still be on its way: that earns one more turn, and no more.
        last_proof = sent.turn + self._window - 1 if sent.present_at is None else sent.present_at
        return turn.number <= last_proof + 2

    def observe(self, turn: Turn, transcript: Transcript) -> None:
        """Learn from the transcript at the end of a turn which facts are still in it."""
        with self._lock:
            if not self._presence or turn.number <= max(self._rewound_at, self._read_up_to):
                return
            self._read_up_to = turn.number
            for key, sent in list(self._sent.items()):
                if sent.turn > turn.number:
                    continue
                if transcript.shows(key[1], sent.content, sent.line):
                    self._sent[key] = _Sent(sent.turn, sent.content, sent.line, present_at=turn.number)
                elif sent.turn <= self._compacted_at:
                    del self._sent[key]
                else:
                    self._sent[key] = _Sent(sent.turn, sent.content, sent.line, gone=True)

    def compact(self) -> None:
        """Everything sent may be gone. With the presence gate, the next transcript will say what is."""
        with self._lock:
            self._compacted_at = self.turns
            if not self._read_up_to:
                self._sent.clear()

    def rewind(self) -> list[Turn]:
        """Undo the last turn, and return it."""
        with self._lock:
            self._sent.clear()
            self._rewound_at, self._read_up_to, self._rewind_is_open = self.turns, 0, True
            return self._undo([turn for turn in self._turns if not turn.undone][-1:])

    def also_undone(self, transcript: Transcript, ending: Turn | None = None) -> list[Turn]:
        """Hermes does not say how many turns a rewind took back; the first transcript after it shows the others.

        Later ones are no evidence: a message may be missing from them because it was summarised.
        """
        with self._lock:
            if not (self._rewind_is_open and transcript) or (ending and ending.number <= self._rewound_at):
                return []
            self._rewind_is_open = False
            earlier = (turn for turn in self._turns if self._compacted_at < turn.number <= self._rewound_at)
            said = ((turn, [*turn.wordings, *turn.captured.values()]) for turn in earlier if turn.captured)
            return self._undo([turn for turn, texts in said if not any(map(transcript.has_said, texts))])

    @staticmethod
    def _undo(turns: list[Turn]) -> list[Turn]:
        for turn in turns:
            turn.undone = True
        return turns
