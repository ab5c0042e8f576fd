"""An integer program in plain lists, and the only place that calls HiGHS."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import inf

Terms = Mapping[int, float]
"""Coefficients by variable."""
Values = dict[int, float]


@dataclass
class Program:
    uppers: list[float] = field(default_factory=list)
    whole: list[bool] = field(default_factory=list)
    rows: list[tuple[Terms, float, float]] = field(default_factory=list)

    def variable(self, upper: float = 1, *, whole: bool = True) -> int:
        self.uppers.append(upper)
        self.whole.append(whole)
        return len(self.uppers) - 1

    def require(self, terms: Terms, *, least: float = -inf, most: float = inf) -> None:
        self.rows.append((terms, least, most))

    def maximise(
        self, gain: Terms, start: Values, seconds: float, nodes: int | None = None
    ) -> tuple[Values, bool]:
        """The best values found, and whether they are proved best.

        `start` is feasible and gives at least the whole variables that are not zero.
        """
        if seconds <= 0:
            return start, False
        # With numpy it weighs tens of megabytes, which only a process that plans should pay.
        import highspy

        columns = range(len(self.uppers))
        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_, model.num_row_ = len(columns), len(self.rows)
        model.col_cost_ = [gain.get(column, 0) for column in columns]
        model.col_lower_, model.col_upper_ = [0] * len(columns), self.uppers
        kinds = highspy.HighsVarType
        model.integrality_ = [kinds.kInteger if w else kinds.kContinuous for w in self.whole]
        model.row_lower_ = [least for _, least, _ in self.rows]
        model.row_upper_ = [most for _, _, most in self.rows]
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = [0, *accumulate(len(terms) for terms, _, _ in self.rows)]
        matrix.index_ = [column for terms, _, _ in self.rows for column in terms]
        matrix.value_ = [value for terms, _, _ in self.rows for value in terms.values()]

        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("time_limit", float(seconds))
        if nodes is not None:
            highs.setOptionValue("mip_max_nodes", nodes)
        highs.passModel(model)
        first = highspy.HighsSolution()
        first.col_value = [start.get(column, 0) for column in columns]
        highs.setSolution(first)
        highs.run()
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return start, False
        found: Values = {
            column: round(value) if self.whole[column] else value
            for column, value in enumerate(highs.getSolution().col_value)
        }
        proved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return (found if proved or total(gain, found) >= total(gain, start) else start), proved


def total(terms: Terms, values: Values) -> float:
    return sum(weight * values.get(column, 0) for column, weight in terms.items())
