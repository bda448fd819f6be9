"""Every course, in the order in which the Learn page lists them."""

from barpoint.web.courses import basics, games, strategy

COURSES = {course.path: course for course in (basics.COURSE, strategy.COURSE, *games.COURSES)}
