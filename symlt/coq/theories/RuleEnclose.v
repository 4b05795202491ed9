(* The rule [enclose]: plain interval arithmetic at a given precision, with no bisection and no Taylor models. *)
From Coq Require Import Reals Lra.
From Interval Require Import Tactic.
From Symlt Require Import DefNumbers Tools Trigonometric.
Open Scope R_scope.

(* Interval knows sine and cosine only near 0, so a step says how many whole turns to add to their argument. *)
Definition turned_sin (turns x : R) := sin x.
Definition turned_cos (turns x : R) := cos x.

Lemma turn_sin z x : turned_sin (IZR z) x = sin (x + 2 * PI * IZR z).
Proof. symmetry; apply sin_period, integer_IZR. Qed.

Lemma turn_cos z x : turned_cos (IZR z) x = cos (x + 2 * PI * IZR z).
Proof. symmetry; apply cos_period, integer_IZR. Qed.

Lemma enclose_lt a b : 0 < b - a -> a < b.
Proof. lra. Qed.

Lemma enclose_le a b : 0 < b - a -> a <= b.
Proof. lra. Qed.

Ltac enclose bits := rewrite ?turn_sin, ?turn_cos; powers; intros; interval with (i_prec bits).

(* For a step in which a lower bound exceeds its upper bound. *)
Ltac refute_bounds := intros; exfalso; lra.
