"""All that was asked and answered so far."""

from dataclasses import dataclass, field, replace
from typing import Any

from scaffolder.interview.topics import TOPICS

_WEAK_BELOW = 7
_QUESTIONS_A_ROUND = 2


@dataclass
class Question:
    """One that the model wrote."""

    topic: str
    text: str
    answer: str | None = None  # None: not asked yet. Empty: skipped.
    assumption: str = ""  # what a pressure question challenges


@dataclass
class Round:
    """One scoring, and the follow-up questions that it led to."""

    scores: dict[str, int]
    reasons: dict[str, str]
    questions: list[Question]

    @property
    def clarity(self) -> int:
        return sum(topic.weight * self.scores[key] for key, topic in TOPICS.items()) // 10

    @property
    def is_outdated(self) -> bool:
        return any(question.answer for question in self.questions)


def weakest(scores: dict[str, int]) -> list[str]:
    ranked = sorted(TOPICS, key=lambda key: (scores[key], -TOPICS[key].weight))
    # Sevens all round are 70%, which is short of either target.
    weak = [key for key in ranked if scores[key] < _WEAK_BELOW] or [key for key in ranked if scores[key] < 10]
    return weak[:_QUESTIONS_A_ROUND]


@dataclass
class Transcript:
    answers: dict[str, str] = field(default_factory=dict)
    # What CLAUDE.md said when each was given. An answer that was only confirmed changes nothing there.
    earlier: dict[str, str] = field(default_factory=dict)
    # For each topic, the notes under it in CLAUDE.md that the user chose to drop.
    dropped: dict[str, str] = field(default_factory=dict)
    # By question, what its prompt starts with: half-typed text, or the answer before a restart.
    typed: dict[str, str] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    pressure: Question | None = None
    # Answered follow-ups whose scores no longer hold, because an answers file changed.
    carried: list[Question] = field(default_factory=list)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Transcript":
        rounds = [
            Round(one["scores"], one["reasons"], [Question(**question) for question in one["questions"]])
            for one in stored["rounds"]
        ]
        pressure = stored["pressure"] and Question(**stored["pressure"])
        carried = [Question(**question) for question in stored["carried"]]
        return replace(cls(**stored), rounds=rounds, pressure=pressure, carried=carried)

    @property
    def answered(self) -> list[Question]:
        asked = [
            *self.carried,
            *(question for one in self.rounds for question in one.questions),
            self.pressure,
        ]
        return [question for question in asked if question and question.answer]

    def set_answer(self, key: str, answer: str, earlier: str) -> None:
        if self.answers.get(key) != answer:
            self.carried, self.rounds, self.pressure = self.answered, [], None
            self.answers[key], self.earlier[key] = answer, earlier

    def restarted(self) -> "Transcript":
        return Transcript(
            typed=self.typed | {TOPICS[key].question: text for key, text in self.answers.items()}
        )
