"""What teachers rely on from one version to the next.

1. All that docs/reference.md calls public keeps working, and a seed gives the same world.
2. Files that were saved or typed for a released version still open whole.
3. An answer to a hand-out that a class already has keeps its mark.

The expected values were recorded from commit 33d1b65, and those for homework, bots, maze files and
records from 890111b. When one of these tests fails, mend the code and leave the value alone. They
use public names only, so they pass on the commit that they were recorded from too.
"""
