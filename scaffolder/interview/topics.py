"""What the interview asks, and how far each depth goes."""

from typing import NamedTuple

LONGEST_ANSWER = 2000


class Topic(NamedTuple):
    key: str  # in answers files and saved interviews
    label: str  # in CLAUDE.md, where a later interview finds the answer by it
    weight: int  # percent of clarity
    question: str


TOPICS = {
    topic.key: topic
    for topic in (
        Topic("purpose", "Purpose", 28, "What is this project for, in one line?"),
        Topic("users", "Users", 14, "Who are its main users?"),
        Topic("deployment", "Deployment", 10, "Where is it deployed?"),
        Topic("priority", "Priority", 14, "What is the top priority now?"),
        Topic("never", "Never", 14, "What must the AI never do?"),
        Topic("success", "Success", 15, "What counts as success?"),
        Topic("test", "Test command", 5, "Which command builds and tests it?"),
    )
}


class Depth(NamedTuple):
    name: str
    target: int = 0  # clarity in percent
    rounds: int = 0  # of follow-up questions
    pressure: bool = False


QUICK = Depth("quick")
STANDARD = Depth("standard", 72, 2)
DEEP = Depth("deep", 82, 4, pressure=True)
