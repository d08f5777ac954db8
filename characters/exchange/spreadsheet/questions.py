"""What a spreadsheet leaves in doubt. The preview asks it, and the `sheet` command says how to settle it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256

from characters.exchange.format.reading import BadFile

MOST_QUESTIONS = 300


class Topic(Enum):
    ROLE = auto()
    NAMESAKES = auto()
    HEIGHT = auto()
    SPECIES = auto()
    SKILL = auto()
    # Those of a price list or a spell list.
    LIST = auto()
    HEADING = auto()


@dataclass(frozen=True)
class Question:
    """A doubt that the preview puts to the GM.

    `subject` tells those of one topic apart. `row` is the first that raised it, and `likely` may be empty.
    """

    topic: Topic
    subject: str
    row: int
    text: str
    choices: Mapping[str, str]
    likely: str = ""
    remedy: str = ""

    @property
    def key(self) -> str:
        """Fit for the name of a form's field, whatever the subject holds."""
        return f"{self.topic.name.lower()}-{sha256(self.subject.encode()).hexdigest()[:12]}"


@dataclass
class Questions:
    """Collects the questions as rows raise them, and gives each the answer that it has so far."""

    given: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, question: Question) -> str:
        question = self.asked.setdefault(question.key, question)
        if len(self.asked) > MOST_QUESTIONS:
            raise BadFile(
                f"over {MOST_QUESTIONS} things are in doubt, such as in row {question.row}: {question.remedy}"
            )
        return self.answer(question)

    def answer(self, question: Question) -> str:
        """Empty if it has none."""
        answer = self.given.get(question.key, question.likely)
        return answer if answer in question.choices else ""

    @property
    def answers(self) -> dict[str, str]:
        return {key: self.answer(question) for key, question in self.asked.items()}

    @property
    def are_answered(self) -> bool:
        return all(self.answers.values())

    def on(self, *topics: Topic) -> list[Question]:
        return [question for topic in topics for question in self.asked.values() if question.topic is topic]
