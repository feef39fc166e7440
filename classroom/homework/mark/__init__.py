"""`sketchbook mark`: from a class's download to the files to upload. Start with command.py.

download > unpacking > schemes (whose is it?) > choosing (which file?) > results (its report)
and then, with what the teacher typed in marks.csv > gradebook, class_pages, feedback
"""
