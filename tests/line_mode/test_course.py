from spite_tui.coach.course.ideas import IDEAS
from spite_tui.coach.course.syllabus import syllabus, what_it_is_worth
from spite_tui.line_mode.menu.menu import LineMenu
from tests.support.listening import Listener, running_with
from tests.support.profiles import new_profile


async def test_an_idea_is_heard_missed_and_solved_by_lines(games):
    idea = IDEAS[0]
    drills = syllabus().drills[idea.key]
    profile = new_profile(games)
    menu = running_with(Listener(), lambda console: LineMenu(profile, console).run(), profile.run())
    async with menu as ear:
        assert "1 to 6" in (await ear.type("lesson 7"))[0]
        said = await ear.type("lesson 1")
        assert said[1:3] == [idea.teaching, what_it_is_worth(idea)]
        said = await ear.type("resign", "yes")
        assert "Not solved." in said
        assert "The right plan wins" in (await ear.type("answer"))[0]
        await ear.type("retry")
        for drill in drills:
            assert "Solved." in await ear.type(*drill.answer)
            said = await ear.type("next")
        assert (
            said[0] == "Count the way: 3 of 3 solved. Type lesson 2 for the next, Mind their card."
        )
        assert (await ear.type("lesson list"))[:2] == [
            "Lesson 1, Count the way: 3 of 3 solved.",
            "Lesson 2, Mind their card: 0 of 3 solved.",
        ]
