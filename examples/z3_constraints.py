"""Adds constraints of your own, in Z3, to the meaning of a sentence, and prints a duty roster."""

import z3

from interpreter import Interpreter
from interpreter.formats import z3_theory

meaning = Interpreter().read("Each guard watches exactly one gate.").readings[0].formula
theory = z3_theory([meaning])
guard, gate, watch = (theory.functions[name] for name in ("guard", "gate", "watch"))

guards = z3.Consts("Ida Joe", theory.sort)
gates = z3.Consts("East West", theory.sort)
(ida, joe), (east, west) = guards, gates
thing = z3.Const("thing", theory.sort)

solver = z3.Solver()
solver.add(*theory.formulas, *theory.background)
solver.add(z3.Distinct(*guards, *gates), *map(guard, guards))
solver.add(z3.ForAll(thing, gate(thing) == z3.Or(thing == east, thing == west)))
solver.add(z3.Not(watch(ida, east)))
solver.add(*(z3.Not(z3.And(watch(ida, one), watch(joe, one))) for one in gates))

assert solver.check() == z3.sat
for who in guards:
    for where in gates:
        if z3.is_true(solver.model().eval(watch(who, where))):
            print(f"{who} watches the {where} gate.")
