"""What an expression's operators say of it, whatever its operands are."""

from abc import abstractmethod

CHOICES = frozenset({"&&", "||", "??"})
_SHORT_CIRCUITS = CHOICES | {operator + "=" for operator in CHOICES}
EQUAL = frozenset({"==", "==="})
EQUALITY = EQUAL | {"!=", "!=="}
ORDERING = frozenset({"<", ">", "<=", ">="})
COMPARISONS = EQUALITY | ORDERING
QUESTIONS = COMPARISONS | {"in", "instanceof", "!"}
"""They give a boolean."""
_BITWISE = frozenset({"<<", ">>", ">>>", "&", "|", "^", "~"})
_NUMERIC = frozenset({"-", "*", "/", "%"})
_CALCULATING = _BITWISE | _NUMERIC | {"+", "**"}
ARITHMETIC = _CALCULATING | {operator + "=" for operator in _CALCULATING}


class HasOperators:
    __slots__ = ()

    @property
    @abstractmethod
    def operators(self) -> tuple[str, ...]: ...

    @property
    def is_bitwise(self) -> bool:
        return not _BITWISE.isdisjoint(self.operators)

    @property
    def is_numeric(self) -> bool:
        """It has an operator that only numbers take."""
        return not _NUMERIC.isdisjoint(self.operators)

    @property
    def is_equality(self) -> bool:
        """It asks whether two values are equal, or whether they differ."""
        return len(self.operators) == 1 and self.operators[0] in EQUALITY

    @property
    def is_ordering(self) -> bool:
        return len(self.operators) == 1 and self.operators[0] in ORDERING

    @property
    def is_comparison(self) -> bool:
        return self.is_equality or self.is_ordering

    @property
    def is_question(self) -> bool:
        return len(self.operators) == 1 and self.operators[0] in QUESTIONS

    @property
    def is_inequality(self) -> bool:
        return self.is_equality and self.operators[0].startswith("!")

    @property
    def is_at_most(self) -> bool:
        """It holds for equal operands, and fails where the first is the greater."""
        return self.operators == ("<=",) or (self.is_equality and not self.is_inequality)

    @property
    def is_more(self) -> bool:
        """It fails for equal operands, and holds where the first is the greater."""
        return self.operators == (">",) or self.is_inequality

    @property
    def is_negation(self) -> bool:
        return self.operators == ("!",)

    @property
    def is_conjunction(self) -> bool:
        return self.operators == ("&&",)

    @property
    def is_disjunction(self) -> bool:
        return self.operators == ("||",)

    @property
    def gives_an_operand(self) -> bool:
        """Its value is one of its operands, unchanged."""
        return not _SHORT_CIRCUITS.isdisjoint(self.operators)

    @property
    def is_power(self) -> bool:
        """No operator may stand before its first operand."""
        return "**" in self.operators

    @property
    def is_remainder(self) -> bool:
        return "%" in self.operators

    @property
    def is_sum(self) -> bool:
        """Of numbers or of strings."""
        return "+" in self.operators
