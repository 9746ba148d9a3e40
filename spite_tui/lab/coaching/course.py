"""Makes the course's data: `python -m spite_tui.lab.coaching.course [worths|drills]`."""

import sys

from spite_tui.coach.course import syllabus
from spite_tui.coach.course.ideas import IDEAS
from spite_tui.lab.coaching import drills, worth
from spite_tui.lab.coaching.data_files import replace_part

_PARTS = {
    "worths": lambda: {idea.key: worth.worth(idea.key) for idea in IDEAS},
    "drills": drills.find,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or _PARTS:
        replace_part(syllabus.FILE, part, _PARTS[part]())
