"""Asks whatever the transcript still lacks, so that a new and a resumed interview take the same path."""

from rich.table import Column, Table

from runtime import secrets
from scaffolder import terminal
from scaffolder.claude_md.text import clean, printable
from scaffolder.interview.draft import Draft
from scaffolder.interview.scoring import Judge
from scaffolder.interview.section import Entry
from scaffolder.interview.topics import LONGEST_ANSWER, TOPICS, Depth
from scaffolder.interview.transcript import Question, Round, Transcript


class Conversation:
    def __init__(self, transcript: Transcript, draft: Draft, entries: dict[str, Entry]) -> None:
        self._transcript, self._draft, self._entries = transcript, draft, entries
        self._can_ask = terminal.is_present()

    def basics(self, given: dict[str, str], suggested: dict[str, str]) -> None:
        transcript = self._transcript
        if self._can_ask and TOPICS.keys() - given.keys() - transcript.answers.keys():
            print("Enter accepts, Ctrl-U clears, an empty answer skips. Ctrl-C saves and stops.")
        for number, (key, topic) in enumerate(TOPICS.items(), 1):
            entry = self._entries.get(key, Entry())
            offer = entry.answer or suggested.get(key, "")
            if key in given:
                transcript.set_answer(key, _accepted(given[key]), entry.answer)
            elif key not in transcript.answers:
                answer = (
                    self._ask(topic.question, offer, f"{number}/{len(TOPICS)}") if self._can_ask else offer
                )
                transcript.set_answer(key, answer, entry.answer)
                self._draft.save(transcript)
                if entry.notes and answer != entry.answer and not _keeps(entry):
                    transcript.dropped[key] = entry.notes
            self._draft.save(transcript)

    def deepen(self, depth: Depth, judge: Judge) -> None:
        """Raises ClaudeError if the model fails, with all that came before it in the transcript."""
        transcript = self._transcript
        if transcript.rounds:
            _show(transcript.rounds[-1], depth)
        else:
            self._score(depth, judge)
        while (latest := transcript.rounds[-1]).clarity < depth.target and len(
            transcript.rounds
        ) <= depth.rounds:
            for question in latest.questions:
                self._put(question, f"Round {len(transcript.rounds)}/{depth.rounds}")
            if not latest.is_outdated:
                break
            self._score(depth, judge)
        if depth.pressure:
            transcript.pressure = transcript.pressure or judge.challenge(transcript)
            self._draft.save(transcript)
            print(f"The weakest assumption: {transcript.pressure.assumption}")
            self._put(transcript.pressure, "Pressure")

    def _score(self, depth: Depth, judge: Judge) -> None:
        self._transcript.rounds.append(judge.score(self._transcript))
        self._draft.save(self._transcript)
        _show(self._transcript.rounds[-1], depth)

    def _put(self, question: Question, mark: str) -> None:
        label = TOPICS[question.topic].label
        if not self._can_ask:
            print(f"Open question ({label}): {question.text}")
        elif question.answer is None:
            question.answer = self._ask(question.text, "", f"{mark}, {label}:")
            self._draft.save(self._transcript)

    def _ask(self, question: str, offer: str, mark: str) -> str:
        import questionary

        # Printed apart: a prompt's own text is cut off at the terminal's edge.
        terminal.console().print(f"{mark} {question}", style="bold")
        typed = self._transcript.typed
        prompt = questionary.text(
            "",
            default=typed.pop(question, offer),
            qmark=">",
            validate=lambda text: (
                len(text) <= max(LONGEST_ANSWER, len(offer)) or f"At most {LONGEST_ANSWER:,} characters."
            ),
        )
        line = prompt.application.current_buffer
        try:
            return _accepted(prompt.unsafe_ask())
        except (KeyboardInterrupt, EOFError):
            if unfinished := clean(line.text):
                typed[question] = unfinished
                self._draft.save(self._transcript)
            raise KeyboardInterrupt from None


def _accepted(answer: str) -> str:
    for secret in secrets.find(answer):
        print(f"An answer contains {secret.kind}. It is written as {secrets.MASK}.")
    return clean(answer)


def _keeps(entry: Entry) -> bool:
    if not terminal.is_present():
        return True
    print(f"The earlier answer has notes under it:{printable(entry.notes)}")
    return terminal.confirm("Keep them?", default=True)


def _show(scored: Round, depth: Depth) -> None:
    table = Table(
        "Topic", Column("Weight", justify="right"), Column("Score", justify="right"), "Why", box=None
    )
    for key, topic in TOPICS.items():
        table.add_row(topic.label, f"{topic.weight}%", f"{scored.scores[key]}/10", scored.reasons[key])
    print()
    terminal.console().print(table)
    print(f"Clarity: {scored.clarity}% (target {depth.target}%)\n")
