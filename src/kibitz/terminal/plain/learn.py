"""Lessons, drills and the learner's progress in lines."""

import time
from contextlib import suppress
from functools import partial

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find
from kibitz.base.text import Joined, Text, _, _c
from kibitz.coach import syllabus
from kibitz.coach.drills import Answer, Task
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.coach.syllabus import Offer
from kibitz.coach.telling import argued, graded_move
from kibitz.core.coaching import Lesson
from kibitz.core.game import Game
from kibitz.core.view import View
from kibitz.matches.story import Story
from kibitz.seats import local_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.drilling import Drill
from kibitz.terminal.plain.coach import show_known, show_ranking
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.play import LineTable
from kibitz.terminal.plain.prompt import Prompt, Stopped, command_meant
from kibitz.terminal.plain.rules import show_guide
from kibitz.terminal.plain.table import tell
from kibitz.terminal.together import typed_together


class LineCourse:
    def __init__(self, console: Console, game: Game, seed: int | None) -> None:
        self.console = console
        self.game = game
        self.seed = seed
        self.progress_file = ProgressFile(game)

    def run(self, first: tuple[str, str] | None) -> None:
        """`first` is the kind and key of the one thing to do. Without it the reader chooses."""
        with suppress(EOFError):
            if first:
                self.start(*first)
                self.say_trouble()
                return
            while offer := self.choose():
                self.start(offer.kind, offer.key)

    def say_trouble(self) -> None:
        if self.progress_file.trouble:
            self.console.say(self.progress_file.trouble)

    def choose(self) -> Offer | None:
        console, offers = self.console, self.show_offers()
        by_word = {
            offer.key: offer for offer in reversed(offers)
        }  # A theme's key means its lesson.
        by_word |= {str(number): offer for number, offer in enumerate(offers, 1)}
        proposal = syllabus.proposed(self.progress_file.progress, time.time())
        console.say()
        console.say(proposal.title)
        while True:
            console.say(_("Enter starts that. Or type a number, rules or quit."))
            if not (typed := console.ask("")):
                return proposal
            if command_meant(console, typed) == "quit":
                return None
            if command_meant(console, typed) == "rules":
                show_guide(console, self.game)
            elif word := find(typed, by_word):
                return by_word[word]

    def show_offers(self) -> list[Offer]:
        self.progress_file.read()
        console, progress = self.console, self.progress_file.progress
        offers: list[Offer] = []

        def show(title: Text | None, listed: list[Offer]) -> None:
            if title and listed:
                console.heading(title)
            for offer in listed:
                offers.append(offer)
                tick = ["[ ]", "[x]"][offer.done] if offer.kind == syllabus.LESSON else None
                head = Joined([f"{len(offers):2})", tick and f"{tick} ", offer.title])
                remark = offer.remark and Joined(["(", offer.remark, ")"], "")
                console.say(Joined([head, remark]), "  ")

        console.heading(Joined([self.game.title, syllabus.rules_in_words(self.game)], ": "))
        show(syllabus.LESSONS, syllabus.lesson_offers(progress))
        show(syllabus.DRILLS, syllabus.drill_offers(progress, time.time()))
        show(syllabus.THEMES, syllabus.theme_offers(progress))
        console.heading(syllabus.PROGRESS)
        for sentence in syllabus.progress_in_words(progress):
            console.say(sentence, "  ")
        show(None, list(filter(None, [syllabus.practice(progress)])))
        self.say_trouble()
        return offers

    def start(self, kind: str, key: str) -> None:
        with suppress(Stopped):
            if kind == syllabus.LESSON:
                self.teach(lesson_named(self.game, key))
            elif kind == syllabus.OPPONENT:
                LineTable(self.console, local_games.against(self.game, key, self.seed)).run()
            else:
                self.drill(Drill(self.progress_file, key, self.seed, kind == syllabus.PRACTICE))

    def console_for(self, view: View) -> Console:
        voice = self.console.voice
        return Console(voice.with_names(syllabus.practice_names(view, voice)))

    def teach(self, lesson: Lesson) -> None:
        table, story = LessonTable(type(self.game), lesson), Story()
        console = self.console_for(table.view())

        def answer(typed: str) -> None:
            first, together = typed_together(table.view(), typed)
            play(first)
            while table.step and (following := together.go_on(table.view())):
                play(following)

        def play(move: str) -> None:
            right, text = table.answer(move)
            if not right:
                raise KibitzError(Joined([text, _("Try again.")]))
            story.follow(table.view())
            tell(console, table.match.game, story.news())
            console.say()
            console.say(Joined([_("Right."), text]))

        console.heading(lesson.title)
        console.say(lesson.idea)
        console.say()
        story.follow(table.view())
        tell(console, table.match.game, story.news())
        while step := table.step:
            Prompt(console, table.view()).take_turn(answer, step.task)
        self.progress_file.change(lambda progress: progress.finish_lesson(lesson.key))
        console.say(syllabus.LESSON_DONE)

    def drill(self, drill: Drill) -> None:
        self.console.heading(drill.title)
        while True:
            try:
                task = drill.task()
            except KibitzError as error:
                self.console.say(error.reason)
                return
            view, console = task.view, self.console_for(task.view)
            if task.note:
                console.say(task.note)
            show_known(console, view, even_if_nothing=False)
            prompt = Prompt(console, view, words={"known": partial(show_known, console, view)})
            answer = prompt.take_turn(partial(_grade, console, drill, task))
            if lesson := answer.lesson(self.game):
                typed = prompt.ask(_("Enter: the next position. Or type lesson or quit"))
                if typed.lower() in ("lesson", console.voice(_c("command", "lesson"))):
                    self.teach(lesson_named(self.game, lesson))
                    self.console.heading(drill.title)
            else:
                prompt.ask(_("Enter: the next position. Or type quit"))


def _grade(console: Console, drill: Drill, task: Task, typed: str) -> Answer:
    answer, remarks = drill.answer(task, typed)
    console.say()
    for text in (graded_move(task.view, answer.verdict), *argued(task.view, answer.advice)):
        console.say(text)
    show_ranking(console, task.view, answer.advice)
    for remark in remarks:
        console.say(remark)
    console.say(Joined([drill.title, drill.tally()], ", "))
    return answer
