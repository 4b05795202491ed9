(* The facts of quadratics.facts. *)
From Coq Require Import Reals Lra.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma completed_square a b c x : 4 * a * (a * x ^ 2 + b * x + c) = (2 * a * x + b) ^ 2 + (4 * a * c - b ^ 2).
Proof. ring. Qed.

Lemma quadratic_nonneg (a b c x : R) : 0 <= a -> 0 <= c -> 0 <= 4 * a * c - b ** 2 -> 0 <= a * x ** 2 + b * x + c.
Proof.
  powers. intros [A | <-] C D.
  - apply Rmult_le_reg_l with (4 * a); [lra |]. rewrite completed_square. pose proof (pow2_ge_0 (2 * a * x + b)). lra.
  - assert (b = 0) as -> by nra. lra.
Qed.

Lemma quadratic_pos (a b c x : R) : 0 <= a -> 0 < 4 * a * c - b ** 2 -> 0 < a * x ** 2 + b * x + c.
Proof.
  powers. intros [A | <-] D; [| nra].
  apply Rmult_lt_reg_l with (4 * a); [lra |]. rewrite completed_square. pose proof (pow2_ge_0 (2 * a * x + b)). lra.
Qed.
