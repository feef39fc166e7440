"""A job for a child process: mark one text after another, so that Java starts only once."""

from classroom.homework.judging.jobs import with_a_judge
from classroom.homework.judging.judge import unmarked
from classroom.running import inside
from classroom.running.report import Report


def serve(file, folder, seconds):
    """Answer each text that is sent with its report. All must ask for the same window."""

    def work(judge):
        while True:
            file.write_bytes(inside.inbox.get())
            forget_the_last_text(judge)
            judge.mark()
            judge.send()

    with_a_judge(file, folder, seconds, None, work)


def forget_the_last_text(judge):
    judge.report = Report([unmarked(step) for step in judge.task.steps])
    for part in judge.report.parts:
        part.picture = "none"  # so that no failure is filmed
    judge.skipper = type(judge.skipper)(judge.window.program)
    judge.crash, judge.wipes, judge.wiping_slip = "", [], None
    judge.causes.clear()
    judge.window.program.forget()
