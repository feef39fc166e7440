"""`sketchbook mark`: from a class's download to the files to upload. Start with command.py.

download > owners (whose is it?) > verdicts (which file, and what do the checks say?)
> grades (with what the teacher typed, in marks_file or in review) > gradebook, feedback

folder.py is what is remembered between runs, and similarity.py notices copies.
"""
