"""The programs that models learn from and are judged on.

    for program in TRAINING:                 # or HELD_OUT
        units = program.bitcode()            # one unoptimised file for each source file
        program.link(objects, executable)    # objects or bitcode, and any clang flags
        outcome = program.run(executable)    # what its workload prints, and its cost

Sources come from Debian, and all that is built is cached.
"""
from training.corpus.program import Program
from training.corpus.programs import MORE_PROGRAMS, PROGRAMS

TRAINING = [program for program in PROGRAMS if not program.held_out]
HELD_OUT = [program for program in PROGRAMS if program.held_out]

__all__ = ["HELD_OUT", "MORE_PROGRAMS", "PROGRAMS", "TRAINING", "Program"]
